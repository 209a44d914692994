'Queens.h, `4` changed to `5` in `len(paired) / 4`': A lower estimate is admissible too, and this one still has the strength that is asked for.
