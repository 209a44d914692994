"""The learning platforms that are registered."""

from pydantic import BaseModel, ConfigDict, Field

from grader.lti.platform import Platform
from grader.service.lti import platforms
from grader.web import access, current
from grader.web.api.base import answers, blueprint
from grader.web.api.paging import ByName, Page, page


class PlatformSettings(BaseModel):
    """As the options of `grader lti add`."""

    model_config = ConfigDict(extra="forbid", from_attributes=True)

    name: str
    issuer: str
    client_id: str
    deployments: list[str] = Field(min_length=1)
    auth_url: str
    token_url: str
    keys_url: str
    token_audience: str | None = None
    trust_email: bool = False


class Platforms(Page):
    items: list[PlatformSettings]


class RemovedPlatform(BaseModel):
    name: str


@blueprint.get("/site/platforms")
@access.admin
@answers(Platforms, tags=["site"])
def list_platforms(query: ByName) -> Platforms:
    """The learning platforms, by name. For administrators."""
    known = query.of(platforms.list_platforms(current.service()), lambda each: each.name)
    return page(Platforms, [PlatformSettings.model_validate(each) for each in known], "name", query.limit)


@blueprint.post("/site/platforms")
@access.admin
@answers(PlatformSettings, errors=(409,), tags=["site"])
def register_platform(json: PlatformSettings) -> PlatformSettings:
    """Register a platform, or replace the settings of the one with this name. For administrators."""
    urls = json.auth_url, json.token_url, json.keys_url
    platform = Platform(json.issuer, json.client_id, tuple(json.deployments), *urls, json.token_audience)
    actor_id = current.person().id
    platforms.register(current.service(), json.name, platform, trust_email=json.trust_email, actor_id=actor_id)
    return json


@blueprint.delete("/site/platforms/<platform>")
@access.admin
@answers(RemovedPlatform, tags=["site"])
def remove_platform(platform: str) -> RemovedPlatform:
    """Forget a platform, and who is who on it. Accounts, work and grades stay. For administrators."""
    platforms.remove(current.service(), platform, actor_id=current.person().id)
    return RemovedPlatform(name=platform)
