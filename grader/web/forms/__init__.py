"""What every form gets from `ui.form`, with no code in its view.

`repeats` makes it safe to send twice. `refusals` brings it back with what was typed and the error.
"""
