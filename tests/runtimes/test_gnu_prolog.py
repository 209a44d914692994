"""`dialect: gnu` against the real GNU Prolog: one program of many goals is run by both, and must print the same."""

import random
import subprocess
from contextlib import closing

import pytest

from grader.engines.prolog import Session
from grader.model.material import Material

MAIN = """
main :- case(N), catch(findall(T, goal(N, T), All), error(E, _), functor(E, All, _)),
    numbervars(All, 0, _), write('> '), writeq(All), nl, fail.
main.
"""
COMPARISONS = ["#=", "#\\=", "#<", "#=<", "#>", "#>="]
CONNECTIVES = ["#<=>", "#\\<=>", "##", "#==>", "#\\==>", "#/\\", "#\\/\\", "#\\/", "#\\\\/"]
VALUE_METHODS = ["min", "max", "middle", "limits", "bisect"]
VARIABLE_METHODS = ["standard", "ff", "first_fail", "most_constrained", "smallest", "largest", "max_regret"]

# Each binds T.
GOALS = r"""
T #< 3, fd_labeling(T)
T #= 1 - 3
T #= 268435455 + 1 ; 20000 * 20000 #= T ; T #> 0, T #= 268435455 + 1
X #> 3, fd_min(X, A), fd_max(X, B), fd_size(X, C), T = [A, B, C]
fd_domain(X, -3, 2), fd_dom(X, T)
fd_max_integer(T) ; fd_vector_max(T)
X #> 3, (X = a ; X = [] ; X = -1 ; X = 4.0 ; X = 4), T = X
X #> 3, member(P, [var, nonvar, fd_var, non_fd_var, generic_var, non_generic_var]), call(P, X), T = P
X #> 3, (var(X) -> T = plain ; nonvar(X) -> T = fd ; T = neither)
T #= 2 ** 3 + dist(2, 5) + 8 / 2
T #< 12, 2 ** T #= 1024
T #< 20, fd_prime(T), fd_labeling(T)
T #< 10, fd_not_prime(T), fd_labeling(T)
T = [_, _], fd_domain_bool(T), fd_labelingff(T)
fd_domain(X, 1, 3), fd_labeling(X, [backtracks(T)])
fd_relationc([[0, 1], [2, 3]], T), fd_labeling(T)
fd_labeling([T])
fd_labeling([a])
fd_labeling([1], [fast])
fd_domain(T, 1, 1 + 1)
fd_domain([T|_], 1, 2)
fd_all_different(a)
T #= 1.5
T #= abs(1)
T #<=> a
member(E, [4 / 2, 7 / 2, 2 ** 3, 2 ^ 3, 2 ** -1, -7 // 2, -7 mod 2, abs(-(6 / 3)), "a", 1 + 2 * 3]), T is E
T is 1 / 0
T = "ab"
atom([]), callable([]), [] == '[]', T = '.'(a, '.'(b, '[]'))
[a] =.. [F|T], atom_codes(F, ".")
T =.. ['.', a, []] ; functor(T, '.', 2) ; functor([a], F, _), atom_length(F, T)
X = table - 1, X =.. T
length(a, T) ; length([a|b], T) ; length([a], T)
delete([a, _, a], a, T)
T = [c, a, c], sort(T) ; T = [c, a, c], msort(T) ; T = [b - 1, a - 2], keysort(T)
member(L, [[], [a|_], _, a]), member(P, [list, partial_list, list_or_partial_list]), call(P, L), T = P
for(T, 1, 3) ; maplist(sub_atom, [abc], [1], [1], [_], T)
number_atom(T, '12') ; number_atom(1.5, T) ; lower_upper(a, T) ; lower_upper(T, 'B')
write_to_atom(T, f('A', "b", 1 + 2)) ; writeq_to_codes(T, 'A') ; print_to_chars(T, 'A')
format_to_atom(T, '~a %d|%3d|%-3d|%03d|%s|%c|%.2f 5%% ~w~*c', [a, 1, 2, 3, 4, b, 99, 1.5, f(x), 2, 46])
read_from_atom('f("a", X, X).', T)
g_read(unset, T) ; g_assign(n, 1), g_inc(n), g_inc(n, O, N), g_dec(n), g_read(n, V), T = [O, N, V]
g_assign(m, 1), (g_assignb(m, 2), g_read(m, T) ; g_read(m, T))
g_link(l, f(X)), X = 1, g_read(l, T) ; g_assign(l, f(X)), X = 1, g_read(l, T)
g_assign(a, g_array(2, g_array(2))), (g_assign(a(1, 0), x), fail ; g_read(a, T) ; g_array_size(a, T))
g_assign(b, g_array([x, y])), g_assign(b, g_array_extend(3, z)), g_read(b, T)
g_assign(c, g_array_auto(1)), g_assign(c(5), x), (g_read(c(5), T) ; g_read(c(4), T))
g_assign(d, g_array(1)), g_read(d(1), T)
g_assign(e, 0), g_set_bit(e, 2), g_test_set_bit(e, 2), g_test_reset_bit(e, 1), g_read(e, T)
member(K, [cpu_time, user_time, real_time, runtime]), statistics(K, [A, B]), integer(A), integer(B), T = K
member(F, [dialect, max_integer, bounded, double_quotes]), current_prolog_flag(F, T)
member(G, [_ is _, member(_, _), fd_var(_), main, nothing]), predicate_property(G, built_in), functor(G, T, _)
call_with_args(succ, 1, T) ; call_det(true, T)
""".strip().split("\n")


def printed_by_gprolog(program, folder):
    (folder / "work.pl").write_text(program)
    command = ["gprolog", "--consult-file", "work.pl", "--entry-goal", "main", "--entry-goal", "halt"]
    done = subprocess.run(command, cwd=folder, input="", capture_output=True, text=True, timeout=20, check=True)
    return results(done.stdout)


def printed_by_grader(program, runner):
    material = Material("prolog", {}, ("work.pl",), (), (), (), {}, dialect="gnu")
    with closing(Session(runner, material, {"work.pl": program.encode()})) as session:
        reply = session.call("with_output_to(string(S), user:main), grader_wire:reply(_{text: S})", cpu_seconds=120)
        return results(next(reply.dicts())["text"])


def results(output):
    return [line.removeprefix("> ") for line in output.split("\n") if line.startswith("> ")]


@pytest.fixture
def differences(runner, tmp_path):
    def differences(goals):
        clauses = [f"goal({number}, T) :- {goal}." for number, goal in enumerate(goals)]
        program = "\n".join([*clauses, f"case(N) :- between(0, {len(goals) - 1}, N).", MAIN])
        both = zip(goals, printed_by_gprolog(program, tmp_path), printed_by_grader(program, runner), strict=True)
        return [(goal, real, ours) for goal, real, ours in both if real != ours]

    return differences


class Goals:
    """Random goals, most of them about the variables X, Y and Z."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice

    def number(self):
        return str(self.random.randint(0, 5))

    def leaf(self):
        return self.pick(["X", "Y", "Z", self.number()])

    def several(self, make, least=1, most=3):
        return f"[{', '.join(make() for _ in range(self.random.randint(least, most)))}]"

    def expression(self, depth=2):
        if depth == 0 or self.random.random() < 0.35:
            return self.leaf()
        form = self.pick(["{} + {}", "{} - {}", "{} * {}", "{} / {}", "{} // {}", "{} rem {}", "{} ** 2"] * 2 + ["-{}"])
        form = self.pick([form, form, form, "min({}, {})", "max({}, {})", "dist({}, {})"])
        return f"({form.format(f'({self.expression(depth - 1)})', self.expression(depth - 1))})"

    def comparison(self, depth=2):
        return f"{self.expression(depth)} {self.pick(COMPARISONS)}{self.pick(['', '#'])} {self.expression(1)}"

    def formula(self, depth=1):
        if depth == 0:
            return self.pick([self.comparison(1), self.comparison(0), f"#\\ ({self.comparison(0)})", "Z"])
        return f"({self.formula(depth - 1)}) {self.pick(CONNECTIVES)} ({self.formula(depth - 1)})"

    def constraint(self):
        formulas = self.several(lambda: f"({self.formula(0)})")
        rows = self.several(lambda: self.several(self.number, 2, 2), 1, 6)
        return self.pick(
            [
                *(self.comparison() for _ in range(6)),
                self.formula(1),
                self.formula(2),
                "fd_all_different([X, Y, Z])",
                f"fd_element({self.leaf()}, {self.several(self.number, 1, 5)}, {self.leaf()})",
                f"fd_element_var(X, [Y, {self.number()}, Z], {self.number()})",
                f"fd_{self.pick(['atmost', 'atleast', 'exactly'])}({self.pick('012')}, [X, Y, Z], {self.number()})",
                f"fd_cardinality({formulas}, {self.leaf()})",
                f"fd_cardinality(1, {formulas}, 2)",
                f"fd_{self.pick(['at_least', 'at_most', 'only'])}_one({formulas})",
                f"fd_relation({rows}, [X, {self.pick('YZ')}])",
                f"fd_reified_in(X, 1, {self.pick('123')}, Z)",
            ]
        )

    def domains(self):
        forms = ["fd_domain({}, 0, 4)", "fd_domain({}, 1, 3)", "fd_domain({}, [5, 0, 1, 3])", "{} #< 3"]
        return ", ".join(["T = [X, Y, Z]", *(self.pick(forms).format(name) for name in "XYZ")])

    def constrained(self):
        constraints = [self.constraint() for _ in range(self.random.randint(1, 2))]
        search = self.pick(["fd_labeling(T)", "fd_labeling(T, [value_method(max)])"])
        search = self.pick([search, search, search, f"fd_minimize({search}, Y)", f"fd_maximize({search}, Y)"])
        return ", ".join([self.domains(), *constraints, search])

    def labeling(self):
        options = f"variable_method({self.pick(VARIABLE_METHODS)}), value_method({self.pick(VALUE_METHODS)})"
        return f"{self.domains()}, fd_labeling(T, [{options}, reorder({self.pick(['true', 'false'])})])"

    def on_lists(self):
        items = self.several(lambda: self.pick(["a", "b", "1", "f(_)", "_", "[]"]), 0, 4)
        index = self.pick(["-1", "0", "1", "2", "5", "_", "a"])
        calls = [f"{name}({index}, {items}, _)" for name in ("nth", "nth0", "nth1")]
        calls += [f"{name}(_, {items})" for name in ("sublist", "suffix", "prefix", "member")]
        calls += [f"{name}({items}, _)" for name in ("permutation", "reverse", "last", "flatten", "length")]
        calls += [f"delete({items}, a, _)", f"subtract({items}, [a], _)", f"select(a, {items}, _)"]
        return f"T = {self.pick(calls)}, call(T)"


def test_the_built_ins_answer_alike(differences):
    assert differences(GOALS) == []


# With seed 1, GNU Prolog 1.4.5 itself gives answers that break a constraint on `max`.
@pytest.mark.parametrize("kind", ["constrained", "labeling", "on_lists"])
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(2, 6))])
def test_generated_goals_give_the_same_answers_in_the_same_order(differences, kind, seed):
    make = getattr(Goals(seed), kind)
    assert differences([make() for _ in range(40 if kind == "labeling" else 120)]) == []


def test_a_file_loads_alike(runner, tmp_path):
    program = r"""
        :- use_module(library(clpfd)).
        :- dynamic(fact/1).
        :- assertz(fact(ignored)).
        :- initialization(assertz(fact(kept))).
        :- discontiguous(spread/1).
        early(X) :- string(X) ; mutex_lock(X) ; writeln(X) ; transpose(X, _) ; label(X) ; plus(X, _, _).
        :- dynamic(rule/1).
        rule(X) :- var(X).
        split(1).
        spread(1).
        split(2).
        spread(2).
        nth(0, [X|_], X).
        last(_, mine).
        string(a).
        mutex_lock(b).
        writeln(c).
        transpose(d, _).
        label(e).
        plus(f, _, _).
        :- if(current_prolog_flag(dialect, gprolog)).
        system(gnu, _, _).
        :- else.
        system(other, _, _).
        :- endif.
        goal(0, T) :- fact(T) ; early(T) ; split(T) ; spread(T) ; nth(0, [x], T) ; last([y], T) ; system(T, _, _).
        goal(1, T) :- clause(rule(a), T).
        case(0).
        case(1).
    """
    expected = ["[kept,a,b,c,d,e,f,1,1,2,y,gnu]", "[var(a)]"]
    assert printed_by_gprolog(program + MAIN, tmp_path) == printed_by_grader(program + MAIN, runner) == expected


def test_every_name_that_is_taken_here_is_taken_there(runner, tmp_path):
    listing = "main :- forall(({}), (atom_codes(N, C), write('> '), write(C/A), nl))."
    real = printed_by_gprolog(listing.format("predicate_property(H, built_in), functor(H, N, A)"), tmp_path)
    ours = printed_by_grader(listing.format("gnu_built_ins:built_in(N/A)"), runner)
    assert len(ours) > 300
    assert set(ours) <= set(real)


def test_every_operator_is_there(runner, tmp_path):
    listing = "main :- forall(current_op(P, K, N), (atom_codes(N, C), write('> '), write([P, K, C]), nl))."
    missing = set(printed_by_gprolog(listing, tmp_path)) - set(printed_by_grader(listing, runner))
    assert missing == set()
