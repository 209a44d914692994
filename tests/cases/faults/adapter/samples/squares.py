class Box:
    def __init__(self, n):
        self.n = n

    def double(self):
        return self.n * self.n
# expect: double wrong
