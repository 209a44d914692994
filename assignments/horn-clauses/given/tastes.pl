likes(mary, wine).
likes(mary, jazz).
likes(ravi, wine).
likes(ravi, chess).
likes(tom, mary).
