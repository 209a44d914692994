% Half-siblings through a mother and through a father, and a person with no known kin.

female(ann).
female(dee).
female(eve).
female(fay).
female(ivy).

male(bob).
male(cal).
male(gus).
male(hal).

parent(ivy, ann).
parent(ivy, bob).
parent(hal, bob).
parent(hal, dee).
parent(ann, gus).
parent(bob, cal).
parent(bob, eve).
