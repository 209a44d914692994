% ann and bob have two children: cal, the father of eve, and dee, the mother of fay.

female(ann).
female(dee).
female(eve).
female(fay).

male(bob).
male(cal).

parent(ann, cal).
parent(ann, dee).
parent(bob, cal).
parent(bob, dee).
parent(cal, eve).
parent(dee, fay).
