"""Learning platforms: their launches, their rosters, and the grades that go back to them."""
