SHAPES = [[0o7, 0o111], [0o3, 0o11], [0o13, 0o23, 0o32, 0o31]]
options = {}


def moves(well, shapes):
    for rotation, shape in enumerate(shapes):
        for x in range(1 if shape & 0o444 else 2 if shape & 0o222 else 3):
            rest = max([y + 1 for y in range(4) if well & shape << x + 3 * y], default=0)
            cells = well | shape << x + 3 * rest
            if cells < 4096:
                yield x, rotation, int("0" + oct(cells)[2:].replace("7", ""), 8)


def init(n):
    global well
    print("debug output")
    well, pending = 0, [0]
    for cells in pending:
        if cells not in options:
            options[cells] = [list(moves(cells, shapes)) for shapes in SHAPES]
            pending += [move[2] for each in options[cells] for move in each]
    while lost := [w for w in options if not all(any(move[2] in options for move in each) for each in options[w])]:
        for cells in lost:
            del options[cells]


def new_figure(figure_type):
    global position, rotation, well
    position, rotation, well = next(move for move in options[well][figure_type - 1] if move[2] in options)


def get_position():
    return position


def getRotation():
    return rotation
