"""A board is a tuple with the row of each column's queen, counted from 0."""


def attacking_pairs(board):
    raise NotImplementedError


def vertex_cover(board):
    raise NotImplementedError


def largest_clique(board):
    raise NotImplementedError


def blocks(board):
    raise NotImplementedError


def edges_per_node(board):
    raise NotImplementedError


def edges_per_node_by_component(board):
    raise NotImplementedError


def column_estimate(board):
    raise NotImplementedError


def swap_estimate(board):
    raise NotImplementedError


if __name__ == "__main__":
    for function in (
        attacking_pairs,
        vertex_cover,
        largest_clique,
        blocks,
        edges_per_node,
        edges_per_node_by_component,
    ):
        print(function.__name__, function((1, 1, 0, 2)))
    print(column_estimate((1, 1, 0, 2)), swap_estimate((1, 0, 3, 2)))
