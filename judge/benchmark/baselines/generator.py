import random
import sys

random.seed(int(sys.argv[1]))
for _ in range(3):
    print(random.randrange(10), random.randint(1, 4))
