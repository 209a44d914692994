"""How well, and how fast, `grader.similarity` finds disguised copies.

    python benchmarks/similarity.py [--independent FOLDER]...

A FOLDER holds one file for each author, all in one language and written without sight of each other. Each is copied
and disguised in turn, and the copy is put among the rest. The disguises share no code with the product.
"""

import argparse
import ast
import random
import re
import statistics
import time
from pathlib import Path

from grader.model.text import text_of
from grader.similarity import rank

SUFFIX = {"prolog": ".pl", "python": ".py"}
DISGUISES = ("renamed and reordered", "also padded", "half copied")


def disguise_prolog(source, chance, padded):
    source = re.sub(r"/\*.*?\*/|%[^\n]*", "", source, flags=re.S)
    clauses = [clause.strip() for clause in re.split(r"(?<!\.)\.(?:\s+|$)", source) if clause.strip()]
    heads = {head[0] for clause in clauses if (head := re.match(r"[a-z]\w*", clause))}
    names = {}

    def rename(word):
        if word[0] not in heads and not word[0][0].isupper():
            return word[0]
        return names.setdefault(word[0], f"{'p' if word[0] in heads else 'V'}{len(names)}")

    predicates = {}
    for clause in clauses:
        clause = re.sub(r"\b[A-Za-z]\w*", rename, clause)
        if padded and ":-" in clause and chance.random() < 0.5:
            clause = clause.replace(":-", ":- true, ", 1)
        clause = re.sub(r"\s*,\s*", lambda _: chance.choice([",", ", ", ",\n    "]), clause)
        predicates.setdefault(clause.partition("(")[0], []).append(f"% step {chance.randrange(99)}\n{clause}.\n")
    return chance.sample(["".join(clauses) for clauses in predicates.values()], len(predicates))


def disguise_python(source, chance, padded):
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    chosen = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    chosen += [node.arg for node in nodes if isinstance(node, ast.arg)]
    chosen += [node.name for node in nodes if isinstance(node, ast.FunctionDef)]
    names = {name: f"n{number}" for number, name in enumerate(chosen)}
    for node in nodes:
        for field in ("id", "arg", "name"):
            if getattr(node, field, None) in names:
                setattr(node, field, names[getattr(node, field)])
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            node.body[0] = ast.Expr(ast.Constant("In my own words."))
        if padded and isinstance(node, ast.FunctionDef | ast.While | ast.For) and chance.random() < 0.5:
            node.body.insert(chance.randrange(len(node.body)), ast.parse(f"spare = {chance.randrange(9)}").body[0])
    return [ast.unparse(node) + "\n" for node in chance.sample(tree.body, len(tree.body))]


def disguised(source, language, disguise, chance):
    parts = (disguise_prolog if language == "prolog" else disguise_python)(source, chance, disguise == "also padded")
    if disguise == "half copied":
        parts = [*sorted(parts, key=len, reverse=True)[::2], invented(language, chance, len(parts) // 2)]
    return "\n".join(parts)


def invented(language, chance, definitions):
    """Code drawn from a small vocabulary, so that strangers have much in common, as students do."""

    def pick(shapes):
        return chance.choice(shapes).format(*chance.choices("ABCDE" if language == "prolog" else "abcde", k=4))

    def clause(name):
        arguments = ", ".join(pick(["{}", "{}", "[{}|{}]", "[]", "0"]) for _ in range(3))
        goals = [name + "({}, {}, {})", "{} is {} + 1", "append({}, [{}], {})", "{} > {}", "\\+ member({}, {})", "!"]
        return f"{name}({arguments}) :-\n    " + ",\n    ".join(pick(goals) for _ in range(3)) + ".\n"

    def function(name):
        steps = ["{} = {}.pop()", "{}.append(({}, {} + [{}]))", "if {} not in {}: {}.add({})", "{} = {}[0] + {}[1]"]
        steps += ["for {} in {}.getSuccessors({}): {}.push(a)", "if {}.isGoalState({}): return {}"]
        return f"def {name}(a, b):\n" + "".join(f"    {pick(steps)}\n" for _ in range(15))

    names = [f"own{number}" for number in range(definitions)]
    return "\n".join(clause(name) + clause(name) if language == "prolog" else function(name) for name in names)


def ranked(sources, language, limit=200):
    files = {key: {"work" + SUFFIX[language]: source.encode()} for key, source in sources.items()}
    return rank(files, language, limit=limit)


def among_independent(folder):
    paths = sorted(folder.iterdir())
    language = "python" if paths[0].suffix == ".py" else "prolog"
    sources = {path.stem: text_of(path.read_bytes()) for path in paths}
    honest = ranked(sources, language)
    print(f"{folder.name}: {len(sources)} authors, {len(honest)} of {len(paths) * (len(paths) - 1) // 2} pairs listed")
    for pair in honest[:3]:
        print(f"  {pair.score:.2f} {pair.left} {pair.right}")
    for disguise in DISGUISES:
        first, scores = 0, []
        for author, source in sources.items():
            pairs = ranked({**sources, "copy": disguised(source, language, disguise, random.Random(author))}, language)
            found = [pair for pair in pairs if (pair.left, pair.right) == (author, "copy")]
            first += bool(found) and found[0] is pairs[0]
            scores.append(found[0].score if found else 0)
        listed = sum(score > 0 for score in scores)
        median = statistics.median(scores)
        print(f"  {disguise}: {listed} listed, {first} ranked first, median score {median:.2f}")


def whole_class(language, size=2000, copies=60):
    chance = random.Random(1)
    sources = {number: invented(language, chance, 12 if language == "prolog" else 6) for number in range(size - copies)}
    for number in range(copies):
        sources[size + number] = disguised(sources[number], language, DISGUISES[number % 3], chance)
    wall, cpu = time.perf_counter(), time.process_time()
    pairs = ranked(sources, language)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    found = sum(pair.right == pair.left + size for pair in pairs[:copies])
    lines = statistics.mean(source.count("\n") for source in sources.values())
    print(f"{size} {language} submissions of {lines:.0f} lines: {wall:.1f} s ({cpu:.1f} s of CPU);", end=" ")
    print(f"{found} of {copies} copies are among the first {copies} pairs")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--independent", type=Path, action="append", default=[], metavar="FOLDER")
    for folder in parser.parse_args().independent:
        among_independent(folder)
    for language in SUFFIX:
        whole_class(language)
