"""Stacks of blocks: a state, or the states that a plan passes through, up to its first illegal move.

A state is a list such as `[on(a, b), on(b, floor)]`, where a place that is not a block is the floor. `term` is a state,
a move or a list of moves. A move's first argument is a block and its last a place, and moves start from the first state
among the arguments of `goal`.
"""

from itertools import chain
from typing import Any

from markupsafe import Markup

from grader.model.wording import shortened
from grader.render.pictures import _svg as svg
from grader.render.pictures._terms import Term, arguments, name, pairs

State = dict[str, str]
Scene = tuple[str, State, str | None]
"""A caption, a state, and the block that the next move may not move."""

MOST_BLOCKS = 8
MOST_SCENES = 4
SIDE = 28
GAP = 8


def draw(data: dict[str, Any]) -> Markup:
    """Nothing, if the term is neither a state that can stand nor moves from one."""
    term = data.get("term")
    if state := _state(term):
        return _drawn([("", state, None)], "")
    start = next(filter(None, map(_state, arguments(data.get("goal")))), None)
    moves = term if isinstance(term, list) else [term]
    if not start or any(len(arguments(move)) < 2 or name(move) == "on" for move in moves):
        return Markup()
    return _drawn(*_play(start, [list(map(name, arguments(move))) for move in moves]))


def _state(term: Term) -> State | None:
    facts = pairs(term)
    if not facts or len(facts) > MOST_BLOCKS or any(name(fact) != "on" for fact in term):
        return None
    state = dict(facts)
    return state if sum(map(len, _stacks(state))) == len(facts) else None


def _stacks(state: State) -> list[list[str]]:
    """Each from the floor up. Blocks that could not stand so are left out."""
    above = {place: block for block, place in state.items() if place in state}
    stacks = [[block] for block, place in sorted(state.items()) if place not in state]
    for stack in stacks:
        while stack[-1] in above:
            stack.append(above[stack[-1]])
    return stacks


def _play(state: State, moves: list[list[str]]) -> tuple[list[Scene], str]:
    scenes: list[Scene] = [("start", state, None)]
    for number, (block, *_, place) in enumerate(moves, 1):
        if fault := _illegal(state, block, place):
            scenes[-1] = (scenes[-1][0], state, block)
            return scenes, f"Move {number}: {fault}."
        state = {**state, block: place}
        scenes.append((f"move {number}", state, None))
    return scenes, ""


def _illegal(state: State, block: str, place: str) -> str | None:
    moved, target = shortened(block, 8), shortened(place, 8)
    faults = {
        f"{moved} is not a block": block not in state,
        f"{moved} cannot go on itself": block == place,
        f"{moved} is on {target} already": state.get(block) == place,
        f"{moved} is not clear": block in state.values(),
        f"{target} is not clear": place in state and place in state.values(),
    }
    return next((words for words, holds in faults.items() if holds), None)


def _drawn(scenes: list[Scene], fault: str) -> Markup:
    """Of a long plan, the start and the end."""
    scenes = [scenes[0], *scenes[1:][1 - MOST_SCENES :]]
    stacked = [_stacks(state) for _, state, _ in scenes]
    top = 28 if fault else 4
    ground = top + SIDE * max(map(len, chain(*stacked)))
    width = max(2, *map(len, stacked)) * (SIDE + GAP) + GAP
    parts = [svg.label(fault, 0, 10, svg.FAULT, "start")] if fault else []
    for index, ((caption, _, blamed), stacks) in enumerate(zip(scenes, stacked, strict=True)):
        left = index * (width + 2 * GAP)
        for column, stack in enumerate(stacks):
            for level, block in enumerate(stack, 1):
                x, y = left + GAP + column * (SIDE + GAP), ground - level * SIDE
                fill, stroke = (svg.FAULT_SHADE, svg.FAULT) if block == blamed else (svg.SHADE, svg.INK)
                parts.append(svg.element("rect", x=x, y=y, width=SIDE, height=SIDE, fill=fill, stroke=stroke))
                parts.append(svg.label(shortened(block, 3), x + SIDE / 2, y + SIDE / 2))
        parts.append(svg.line((left, ground), (left + width, ground), svg.INK, 2))
        parts += [svg.label(caption, left + width / 2, ground + 14, svg.MUTED)] if caption else []
    standing = "; ".join(" under ".join(stack) for stack in stacked[-1])
    whole = max(len(scenes) * (width + 2 * GAP) - 2 * GAP, len(fault) * svg.LETTER)
    return svg.canvas(whole, ground + (28 if scenes[0][0] else 4), f"Blocks: {standing}. {fault}".strip(), parts)
