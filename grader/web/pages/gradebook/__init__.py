"""Pages about grades and the rules behind them."""
