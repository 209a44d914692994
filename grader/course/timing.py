"""What is known of when a piece of work was handed in. A learning system's archive may not tell the time."""

from datetime import datetime
from typing import NamedTuple

from grader.course.times import days_after


class Timing(NamedTuple):
    is_timed: bool = True
    """Otherwise its time of arrival is only when it was imported, and so the latest that it can have been."""
    called_late: bool | None = None
    """Whether the learning system called it late or on time, if it did either."""
    days: int | None = None
    """The late days that staff have given it. 0 waives them."""

    def days_late(self, arrived: datetime | None, due: datetime | None, zone: str) -> int | None:
        """Before any extension. None while nobody knows."""
        if self.days is not None:
            return self.days
        if self.called_late is False:
            return 0
        return days_after(arrived, due, zone) if self.is_timed and arrived and due else None

    def most_days_late(self, arrived: datetime, due: datetime, zone: str) -> int:
        """For work without a time. What the system called late is taken for late, even before our own due time."""
        return max(days_after(arrived, due, zone), 1 if self.called_late else 0)


BY_THE_CLOCK = Timing()
