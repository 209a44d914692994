"""What needs no account: the explanations of findings, and the styles."""

from flask import Blueprint, Response, render_template

from grader.render.html.glossary import glossary
from grader.web import access, navigation
from grader.web.templating import stylesheet

blueprint = Blueprint("help", __name__)


@blueprint.get("/help")
@access.public
@navigation.entry("site", "Help", 80)
def explanations() -> str:
    access.recognise()
    return render_template("help.html", glossary=glossary())


@blueprint.get("/styles.css")
@access.public
def styles() -> Response:
    return Response(stylesheet(), mimetype="text/css", headers={"Cache-Control": "public, max-age=31536000"})
