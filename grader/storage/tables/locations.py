"""Where the search for a faulty line has found the mistakes of a run."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from grader.model.report import Location
from grader.storage.base import Base


class RunLocation(Base):
    """It is apart from the run's report, which is stored earlier and never changed."""

    __tablename__ = "run_locations"

    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id"), primary_key=True)
    problem: Mapped[str] = mapped_column(primary_key=True)
    change: Mapped[str | None]
    """The kinds of a repair's edits, by which programs are grouped. Empty if there are only suspects."""
    location_json: Mapped[str]

    @property
    def location(self) -> Location:
        """With the edits that only staff may see."""
        return Location.model_validate_json(self.location_json)
