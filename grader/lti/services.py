"""Calls to a platform: its roster, and its gradebook."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple, cast

from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiException, LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.names_roles import NamesRolesProvisioningService
from pylti1p3.service_connector import ServiceConnector
from requests import RequestException, Response

from grader.lti.messages import SCORE_SCOPE, Column, Member
from grader.lti.platform import Connection, Platform

_ABOUT_ONE_RECORD = (400, 403, 404, 409, 410, 412, 422)
_LONGEST_REASON = 300


class Score(NamedTuple):
    """Without points, it clears a grade."""

    points: float | None = None
    max_points: float | None = None
    submitted_at: datetime | None = None


class PlatformFailed(Exception):
    """A call failed. `general` is true if other calls to the platform would fail too."""

    def __init__(self, message: str, *, general: bool, status: int | None = None) -> None:
        super().__init__(message)
        self.general, self.status = general, status


class Services(ServiceConnector):
    """One round of calls to a platform; its access tokens last as long as this object."""

    def __init__(self, platform: Platform, private_key: str) -> None:
        super().__init__(platform.registration(private_key), Connection())
        self._token_url = platform.token_url
        self._tokens: dict[str, str] = {}

    def members(self, roster_url: str) -> list[Member]:
        with self._calling():
            listed = NamesRolesProvisioningService(self, {"context_memberships_url": roster_url}).get_members()
            return [Member.model_validate(member) for member in listed]

    def columns(self, columns_url: str, scope: str) -> list[Column]:
        with self._calling():
            listed = self._gradebook(scope, lineitems=columns_url).get_lineitems()
            return [Column.model_validate(column) for column in listed]

    def send_score(self, column_url: str, user_id: str, score: Score, at: datetime, *, is_new_upload: bool) -> None:
        """Canvas takes the time of an upload only with a new submission, which it also counts as an attempt."""
        try:
            self._put_score(column_url, user_id, score, at, new_submission=is_new_upload)
        except PlatformFailed as failure:
            if not is_new_upload or failure.status != 422:
                raise
            # Canvas's own limit on attempts may be reached. The grade matters more than the time.
            self._put_score(column_url, user_id, score, at, new_submission=False)

    def _put_score(self, column_url: str, user_id: str, score: Score, at: datetime, *, new_submission: bool) -> None:
        grade = Grade().set_user_id(user_id).set_timestamp(at.isoformat(timespec="milliseconds"))
        grade.set_extra_claims({"https://canvas.instructure.com/lti/submission": {"new_submission": new_submission}})
        if score.submitted_at:
            grade.set_submitted_at(score.submitted_at.isoformat(timespec="milliseconds"))
        if score.points is None or score.max_points is None:
            grade.set_activity_progress("Initialized").set_grading_progress("NotReady")
        else:
            grade.set_score_given(score.points).set_score_maximum(score.max_points)
            grade.set_activity_progress("Completed").set_grading_progress("FullyGraded")
        with self._calling():
            self._gradebook(SCORE_SCOPE, lineitem=column_url).put_grade(grade)

    def _gradebook(self, scope: str, **urls: str) -> AssignmentsGradesService:
        return AssignmentsGradesService(self, cast("Any", {"scope": [scope], **urls}))

    @contextmanager
    def _calling(self) -> Iterator[None]:
        try:
            yield
        except LtiServiceException as error:
            answer = error.response
            general = answer.url == self._token_url or answer.status_code not in _ABOUT_ONE_RECORD
            message = ": ".join(filter(None, (f"{answer.url} answered {answer.status_code}", _reason(answer))))
            raise PlatformFailed(message, general=general, status=answer.status_code) from error
        except RequestException as error:
            raise PlatformFailed(
                f"The platform gave no usable answer ({type(error).__name__})", general=True
            ) from error
        except (LtiException, ValueError, KeyError, AttributeError, TypeError) as error:
            raise PlatformFailed(f"The platform's answer could not be read: {error}", general=True) from error

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        return self._tokens.get(scope_key)

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self._tokens[scope_key] = access_token


def _reason(answer: Response) -> str:
    """The platform's own words: as Canvas, Moodle, an OAuth server or anyone else puts them. Not a page of HTML."""
    try:
        body = answer.json()
    except ValueError:
        body = answer.text if answer.headers.get("Content-Type", "").startswith("text/plain") else ""
    match body:
        case (
            {"errors": {"message": str(reason)} | [{"message": str(reason)}, *_]}
            | {"reason": str(reason)}
            | {"error_description": str(reason)}
            | {"message": str(reason)}
            | {"error": str(reason)}
            | str(reason)
        ):
            return " ".join(reason.split())[:_LONGEST_REASON].removesuffix(".")
    return ""
