% Five generations, from gus down to ivy.

female(ann).
female(dee).
female(eve).
female(fay).
female(ivy).

male(bob).
male(cal).
male(gus).
male(hal).

parent(gus, ann).
parent(gus, bob).
parent(ann, cal).
parent(bob, dee).
parent(eve, dee).
parent(dee, fay).
parent(hal, fay).
parent(fay, ivy).
