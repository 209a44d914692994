"""A learning platform on loopback. Its messages, tokens and services are lti1p3platform's; its data is in dicts."""

import logging
import threading
from contextlib import contextmanager
from functools import cache

import flask
from jwcrypto.jwk import JWK
from lti1p3platform import message_launch, oidc_login, request, service_connector
from lti1p3platform.exceptions import LineItemNotFoundException
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.registration import Registration
from lti1p3platform.response import generate_next_link
from lti1p3platform.score import UpdateScoreStatus
from werkzeug.serving import make_server

from grader.lti.platform import Platform as Settings

ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LEARNER, INSTRUCTOR = [f"{ROLE}#Learner"], [f"{ROLE}#Instructor"]
ASSISTANT = [*INSTRUCTOR, f"{ROLE}/Instructor#TeachingAssistant"]
FORM = """<form method=post action="{{ launch_url }}"><input type=hidden name=state value="{{ state }}">
<input type=hidden name=id_token value="{{ id_token }}"></form><script>document.forms[0].submit()</script>"""


@cache
def key_pair(name="platform"):
    return JWK.generate(kty="RSA", size=2048)


class Signing(Registration):
    """The library parses its private key three times for each signature, which costs more than the test around it."""

    def get_kid(self):
        return self.get_jwks()[0]["kid"]


class Config(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, issuer, tool):
        self._registration = (
            Signing()
            .set_iss(issuer)
            .set_client_id("steadfast")
            .set_deployment_id("one")
            .set_oidc_login_url(f"{tool}/lti/login")
            .set_launch_url(f"{tool}/lti/launch")
            .set_deeplink_launch_url(f"{tool}/lti/choose")
            .set_tool_key_set_url(f"{tool}/lti/keys")
            .set_platform_public_key(key_pair().export_to_pem().decode())
            .set_platform_private_key(key_pair().get_op_key("sign"))
        )

    def get_registration_by_params(self):
        return self._registration


class Request(request.Request):
    def build_metadata(self, sent):
        data = {"form_data": sent.form.to_dict(), "get_data": sent.args.to_dict(), "json": sent.get_json(silent=True)}
        return {"method": sent.method, "headers": sent.headers, "content_type": sent.content_type, **data}


class Login(oidc_login.OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class Launch(message_launch.LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return flask.render_template_string(FORM, **launch_data)


class Gradebook(service_connector.AssignmentsGradesService):
    find_lineitem = create_lineitem = update_lineitem = delete_lineitem = get_results = None

    def __init__(self, platform):
        super().__init__(Request(flask.request), platform.config, platform.columns_url, allow_creating_lineitems=False)
        self.platform = platform

    def find_lineitems(self, **_):
        columns = self.platform.columns.items()
        return {"content": [{"id": self.platform.column_url(key), **each} for key, each in columns], "has_next": False}

    def update_score(self, line_item_id, score):
        if line_item_id not in self.platform.columns:
            raise LineItemNotFoundException
        last = self.platform.scores.get((line_item_id, score["userId"]))
        if last and last["timestamp"] >= score["timestamp"]:
            return UpdateScoreStatus.OLD_TIMESTAMP
        self.platform.scores[line_item_id, score["userId"]] = score
        return UpdateScoreStatus.SUCCESS


class Roster(service_connector.NamesRoleProvisioningService):
    def __init__(self, platform):
        super().__init__(Request(flask.request), platform.config, f"{platform.url}/members")
        self.members = [{"user_id": key, **person} for key, person in platform.people.items()]

    def get_context_by_id(self):
        return Context("c1", "LP", "Logic, autumn")

    def get_member_data_page(self, page="1"):
        return {"content": self.members[2 * int(page) - 2 : 2 * int(page)], "has_next": False}


class Platform:
    """One course. It is on `localhost`, which to a browser is another site than the tool's 127.0.0.1."""

    def __init__(self, port, tool):
        self.url = f"http://localhost:{port}"
        self.columns_url = f"{self.url}/columns?course=c1"
        self.config = Config(issuer=self.url, tool=tool)
        self.settings = Settings(
            self.url, "steadfast", ("one",), f"{self.url}/auth", f"{self.url}/token", f"{self.url}/keys"
        )
        self.people, self.links, self.columns, self.scores = {}, {"menu": {}}, {}, {}
        self.claims, self.lifetime = {}, 300
        """What the next launches say in place of the truth, and for how many seconds."""
        self.breaks = lambda request: False
        self.calls = []

    def add(self, name, roles=LEARNER, **claims):
        """A person whose id here is their first name."""
        first = name.split()[0].lower()
        self.people[first] = {"name": name, "roles": roles, "email": f"{first.title()}@Example.edu", **claims}

    def add_link(self, item):
        key = str(len(self.links))
        self.links[key] = item
        if "lineItem" in item:
            self.columns[key] = item["lineItem"]
        return key

    def column_url(self, key):
        return f"{self.url}/columns/{key}?course=c1"

    def points(self):
        return {user: score.get("scoreGiven") for (_, user), score in self.scores.items()}

    def login_url(self, user, link):
        """`link` is a key of `links`, or `choose`."""
        login = Login(None, self.config)
        login.set_lti_message_hint(link)
        return (login.set_deeplinking_launch_url() if link == "choose" else login).initiate_login(user)

    def authenticate(self):
        user, link = flask.request.args["login_hint"], flask.request.args["lti_message_hint"]
        person, launch = self.people[user], Launch(Request(flask.request), self.config)
        launch.set_user_data(user, person["roles"], person["name"], person["email"])
        launch.set_launch_context_claim("c1", context_title="Logic, autumn")
        column = self.column_url(link) if link in self.columns else None
        launch.set_ags(self.columns_url, column, allow_creating_lineitems=False).set_nrps(f"{self.url}/members")
        if link == "choose":
            launch.set_dl(f"{self.url}/chosen")
        else:
            launch.set_resource_link_claim(link)
            launch.set_custom_parameters_claim(self.links[link].get("custom", {}))
        launch.set_extra_claims(self.claims)
        return launch.set_id_token_expiration(self.lifetime).lti_launch()

    def answer(self, _path):
        sent = flask.request
        self.calls.append(sent.path)
        if self.breaks(sent):
            return "Down for maintenance", 503
        match sent.path.split("/")[1:]:
            case ["keys"]:
                return self.config.get_jwks()
            case ["auth"]:
                return self.authenticate()
            case ["token"]:
                return self.config.get_access_token(sent.form.to_dict())
            case ["course", user, link]:
                frame = '<iframe title=tool width=700 height=600 src="{{ url }}"></iframe>'
                return flask.render_template_string(frame, url=self.login_url(user, link))
            case ["chosen"]:
                return f"Added link {self.add_link(*self.config.validate_deeplinking_resp(sent.form.to_dict()))}"
            case ["members"]:
                roster, page = Roster(self), int(sent.args.get("page", 1))
                result = roster.handle_resp(roster.handle_get_members)
                more = {"Link": generate_next_link(f"{self.url}/members?page={page + 1}")}
                return result.result, result.code, more if 2 * page < len(self.people) else {}
            case ["columns"]:
                result = Gradebook(self).handle_get_lineitems()
                return result.result["content"], result.code
            case ["columns", key, "scores"]:
                return "", Gradebook(self).handle_update_score(key).code
        return "", 404


@contextmanager
def running(tool):
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    app = flask.Flask(__name__)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    platform = Platform(server.port, tool)
    app.add_url_rule("/<path:_path>", view_func=platform.answer, methods=["GET", "POST"])
    thread = threading.Thread(target=server.serve_forever, args=(0.02,))
    thread.start()
    try:
        yield platform
    finally:
        server.shutdown()
        thread.join()
