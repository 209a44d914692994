"""Three frontiers. The grader has these too, so you need not hand this file in."""

import heapq


class Stack:
    def __init__(self):
        self.list = []

    def push(self, item):
        self.list.append(item)

    def pop(self):
        return self.list.pop()

    def isEmpty(self):
        return not self.list


class Queue(Stack):
    def push(self, item):
        self.list.insert(0, item)


class PriorityQueue:
    """The lowest priority comes out first, and among equals the oldest."""

    def __init__(self):
        self.heap = []
        self.count = 0

    def push(self, item, priority):
        heapq.heappush(self.heap, (priority, self.count, item))
        self.count += 1

    def pop(self):
        return heapq.heappop(self.heap)[2]

    def isEmpty(self):
        return not self.heap
