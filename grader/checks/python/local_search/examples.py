"""`examples`: runs that an author names."""

from pydantic import BaseModel, ConfigDict, Field

from grader.checks.python.local_search.trial import Run
from grader.model.errors import AuthorError


class Example(BaseModel):
    """One run, whose result has to be legal."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    size: int = Field(ge=4, le=16, description="The number of queens.")
    seed: int = Field(default=0, ge=0, description="For the program's random numbers, and for the start.")
    start: tuple[int, ...] | None = Field(default=None, description="For `hill_climbing`: a board to start from.")

    def run(self, is_swapping: bool) -> Run:
        """Raises `AuthorError`."""
        rows = set(range(self.size))
        if self.start is not None:
            has_rows = set(self.start) == rows if is_swapping else set(self.start) <= rows
            if len(self.start) != self.size or not has_rows:
                raise AuthorError(f"`{list(self.start)}` is not a board of {self.size} queens here.", "examples")
        return Run(self.size, self.seed, start=self.start)
