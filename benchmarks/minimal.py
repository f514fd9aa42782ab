"""The yardstick: the least that a Flask-WTF move can be."""

import secrets
import sys

from flask import Flask, abort, redirect, render_template, session
from flask_wtf import FlaskForm
from jinja2 import DictLoader
from waitress.server import create_server
from werkzeug import Response

PAGE = "<form>{{ form.csrf_token }}{{ moves }}</form>" + "<p>Fixed text, to 10 KB.</p>" * 355

app = Flask(__name__)
app.secret_key = secrets.token_hex()
app.jinja_loader = DictLoader({"page.html": PAGE})


@app.get("/play/tactics")
def page() -> str:
    return render_template("page.html", form=FlaskForm(), moves=session.get("moves", 0))


@app.post("/play/tactics/roll")
def move() -> Response:
    if not FlaskForm().validate_on_submit():
        abort(400)
    session["moves"] = session.get("moves", 0) + 1
    return redirect("/play/tactics", 303)


if __name__ == "__main__":
    if "--many-connections" in sys.argv:  # Waitress's own loop would stall, whatever the app.
        from app.cli import server

        listener = server.listen("127.0.0.1", 0)
        print(f"127.0.0.1:{listener.getsockname()[1]}", flush=True)
        server.run(app, listener, None, "")
    else:
        waitress = create_server(app, host="127.0.0.1", port=0)
        print(f"127.0.0.1:{waitress.effective_port}", flush=True)
        waitress.run()
