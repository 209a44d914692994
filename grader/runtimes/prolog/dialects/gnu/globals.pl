:- module(gnu_globals,
          [ g_assign/2, g_assignb/2, g_link/2, g_read/2, g_array_size/2,
            g_inc/1, g_inc/2, g_inco/2, g_inc/3, g_dec/1, g_dec/2, g_deco/2, g_dec/3,
            g_set_bit/2, g_reset_bit/2, g_test_set_bit/2, g_test_reset_bit/2
          ]).

/** <module> GNU Prolog's global variables and arrays

Each is a global variable of SWI-Prolog that holds a _cell_: cell(Content).
Content is copy(Term), link(Term), or array(Cells, Growth). Growth is `fixed`,
or auto(Content) with what a new element holds.
*/

:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).

g_assign(Name, Value) :-
    assigned(Name, copy, Value, Cell, Content),
    nb_setarg(1, Cell, Content).

g_assignb(Name, Value) :-
    duplicate_term(Value, Copy),
    assigned(Name, copy, Copy, Cell, Content),
    setarg(1, Cell, Content).

g_link(Name, Value) :-
    assigned(Name, link, Value, Cell, Content),
    setarg(1, Cell, Content).

assigned(Name, Kind, Value, Cell, Content) :-
    cell(Name, Cell),
    content(Kind, Value, Fresh),
    (   compound(Value),
        functor(Value, g_array_extend, _),
        Cell = cell(array(Old, _))
    ->  Fresh = array(New, Growth),
        functor(New, _, Size),
        extended(Old, Size, New),
        Content = array(New, Growth)
    ;   Content = Fresh
    ).

content(Kind, Value, Content) :-
    (   compound(Value),
        Value =.. [Maker, Shape|More],
        memberchk(Maker, [g_array, g_array_auto, g_array_extend]),
        ( More = [Initial] ; More == [], Initial = 0 )
    ->  (   is_list(Shape)
        ->  Values = Shape
        ;   length(Values, Shape),
            maplist(=(Initial), Values)
        ),
        maplist(new_cell(Kind), Values, List),
        compound_name_arguments(Cells, cells, List),
        (   Maker == g_array_auto
        ->  content(Kind, Initial, Filling),
            Content = array(Cells, auto(Filling))
        ;   Content = array(Cells, fixed)
        )
    ;   Content =.. [Kind, Value]
    ).

new_cell(Kind, Value, cell(Content)) :-
    content(Kind, Value, Content).

% New takes over the cells of Old, up to Place.
extended(Old, Place, New) :-
    (   Place =:= 0
    ->  true
    ;   ignore(( arg(Place, Old, Cell), setarg(Place, New, Cell) )),
        Before is Place - 1,
        extended(Old, Before, New)
    ).

%!  cell(+Name, -Cell) is det.
%
%   Name is an atom, or `board(Row, Column)` for an element of an array.

cell(Name, Cell) :-
    must_be(callable, Name),
    Name =.. [Key|Indices],
    (   nb_current(Key, Whole)
    ->  true
    ;   nb_setval(Key, cell(copy(0))),
        nb_getval(Key, Whole)
    ),
    (   foldl(element, Indices, Whole, Found)
    ->  Cell = Found
    ;   domain_error(g_array_index, Name)
    ).

element(Written, cell(Array), Cell) :-
    Array = array(Cells, Growth),
    (   integer(Written)
    ->  Index = Written
    ;   g_read(Written, Index)
    ),
    Index >= 0,
    Place is Index + 1,
    (   arg(Place, Cells, Cell)
    ->  true
    ;   Growth = auto(Filling),
        Size is 1 << (msb(max(1, Index)) + 1),
        findall(cell(Filling), between(1, Size, _), List),
        compound_name_arguments(Grown, cells, List),
        extended(Cells, Size, Grown),
        nb_setarg(1, Array, Grown),
        element(Index, cell(Array), Cell)
    ).

g_read(Name, Value) :-
    cell(Name, Cell),
    cell_value(Cell, Found),
    Value = Found.

cell_value(cell(Content), Value) :-
    content_value(Content, Value).

content_value(copy(Term), Value) :-
    copy_term(Term, Value).
content_value(link(Term), Term).
content_value(array(Cells, _), g_array(Values)) :-
    compound_name_arguments(Cells, _, List),
    maplist(cell_value, List, Values).

g_array_size(Name, Size) :-
    cell(Name, cell(array(Cells, _))),
    compound_name_arity(Cells, _, Size).

g_inc(Name) :- changed(Name, Old, Old + 1, _).
g_inc(Name, New) :- changed(Name, Old, Old + 1, New).
g_inco(Name, Old) :- changed(Name, Old, Old + 1, _).
g_inc(Name, Old, New) :- changed(Name, Old, Old + 1, New).

g_dec(Name) :- changed(Name, Old, Old - 1, _).
g_dec(Name, New) :- changed(Name, Old, Old - 1, New).
g_deco(Name, Old) :- changed(Name, Old, Old - 1, _).
g_dec(Name, Old, New) :- changed(Name, Old, Old - 1, New).

g_set_bit(Name, Bit) :- changed(Name, Old, Old \/ (1 << Bit), _).
g_reset_bit(Name, Bit) :- changed(Name, Old, Old /\ \ (1 << Bit), _).

g_test_set_bit(Name, Bit) :-
    g_read(Name, Value),
    getbit(Value, Bit) =:= 1.

g_test_reset_bit(Name, Bit) :-
    \+ g_test_set_bit(Name, Bit).

changed(Name, Old, Expression, New) :-
    g_read(Name, Old),
    must_be(integer, Old),
    Value is Expression,
    g_assign(Name, Value),
    New = Value.
