import csv

with open("points.csv") as file:
    rows = [[float(cell) for cell in row] for row in csv.reader(file)]

w1 = w2 = b = 0.0
while True:
    errors = 0.0
    for x1, x2, y in rows:
        if y * (w1 * x1 + w2 * x2 + b) <= 0:
            w1, w2, b = w1 + y * x1, w2 + y * x2, b + y
            errors += y
    if errors == 0:
        break
print(w1, w2, b)
