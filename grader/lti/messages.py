"""What a platform tells us, under the names that the specifications give."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AliasPath, BaseModel, ConfigDict, Field, HttpUrl

_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/"
SCORE_SCOPE = _SCOPE + "score"
_LISTING_SCOPES = (_SCOPE + "lineitem.readonly", _SCOPE + "lineitem")
_CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
_MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"


def _web_address(url: str) -> str:
    HttpUrl(url)
    return url


Url = Annotated[str, AfterValidator(_web_address)]
"""Checked, but kept letter for letter."""


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, populate_by_name=True, coerce_numbers_to_str=True)


class Member(Message):
    """A person in a platform's course, as its roster lists them."""

    user_id: str
    roles: tuple[str, ...]
    name: str | None = None
    given_name: str | None = None
    family_name: str | None = None
    email: str | None = None
    email_verified: bool | None = None
    lis_person_sourcedid: str | None = None
    status: str = "Active"

    @property
    def full_name(self) -> str:
        return " ".join(filter(None, (self.given_name, self.family_name))) or self.name or ""

    @property
    def student_id(self) -> str | None:
        """For someone without one, Canvas sends the name of its variable: `$Person.sourcedId`."""
        given = self.lis_person_sourcedid
        return given if given and not given.startswith("$") else None

    @property
    def is_test_user(self) -> bool:
        """Such as Canvas's Test Student, who is an instructor looking at the course as a student."""
        return _TEST_USER in self.roles

    @property
    def role(self) -> Literal["student", "ta", "instructor"] | None:
        """Only roles in the course count: an instructor of the institution may be a student here."""
        if self.status != "Active" or self.is_test_user:
            return None
        held = {role if ":" in role else f"{_MEMBERSHIP}#{role}" for role in self.roles}
        # Platforms send a TA with the principal role, Instructor, as well.
        if any(role.startswith(f"{_MEMBERSHIP}/Instructor#TeachingAssistant") for role in held):
            return "ta"
        if f"{_MEMBERSHIP}#Instructor" in held:
            return "instructor"
        return "student" if f"{_MEMBERSHIP}#Learner" in held else None


class Gradebook(Message):
    scope: tuple[str, ...] = ()
    lineitems: Url | None = None
    lineitem: Url | None = None

    @property
    def takes_scores(self) -> bool:
        return SCORE_SCOPE in self.scope

    @property
    def listing_scope(self) -> str | None:
        return next((scope for scope in _LISTING_SCOPES if scope in self.scope), None)


class Column(Message):
    """A line item. One that was made from our deep link has the assignment's id as its resource."""

    id: Url
    resource: str | None = Field(None, validation_alias="resourceId")


class DeepLinking(Message):
    deep_link_return_url: Url
    data: Any = None


class Launch(Member):
    """The claims of a launch whose signature and address have been checked."""

    user_id: str = Field(validation_alias="sub")
    roles: tuple[str, ...] = Field(validation_alias=_CLAIM + "roles")
    lis_person_sourcedid: str | None = Field(None, validation_alias=AliasPath(_CLAIM + "lis", "person_sourcedid"))
    kind: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = Field(validation_alias=_CLAIM + "message_type")
    deployment: str = Field(validation_alias=_CLAIM + "deployment_id")
    product: str | None = Field(None, validation_alias=AliasPath(_CLAIM + "tool_platform", "product_family_code"))
    context: str = Field(validation_alias=AliasPath(_CLAIM + "context", "id"))
    context_title: str | None = Field(None, validation_alias=AliasPath(_CLAIM + "context", "title"))
    assignment: str | None = Field(None, validation_alias=AliasPath(_CLAIM + "custom", "assignment"))
    gradebook: Gradebook = Field(Gradebook(), validation_alias="https://purl.imsglobal.org/spec/lti-ags/claim/endpoint")
    roster_url: Url | None = Field(
        None,
        validation_alias=AliasPath(
            "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice", "context_memberships_url"
        ),
    )
    deep_linking: DeepLinking | None = Field(
        None, validation_alias="https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
    )

    @property
    def is_choice(self) -> bool:
        """Whether staff are choosing what a new link leads to."""
        return self.kind == "LtiDeepLinkingRequest"

    @property
    def course_title(self) -> str:
        return self.context_title or self.context
