cat > portal/policy.py <<'END'
import re
from portal.views import Refused
from portal import store, views

def enforce(view, request, *arguments):
    user = request.user
    if view is views.static_file and (".." in arguments[0].split("/") or arguments[0].startswith("/")):
        raise Refused(400, "bad path")
    if view is views.update_profile:
        if any(k in request.body and request.body[k] != user[k] for k in ("name", "role", "team")):
            raise Refused(403, "HR keeps that")
    if view is views.list_claims:
        term = r" *(id|title|pence|status)( +(asc|desc))? *"
        if not re.fullmatch(f"{term}(,{term})*", request.query.get("sort", "id"), re.I):
            request.query["sort"] = "id"
    if view in (views.approve, views.show_receipt):
        claim = views.existing(arguments[0])
        above = user["role"] == "finance" or (user["role"], user["team"]) == ("manager", claim["team"])
        own = claim["owner"] == user["id"]
        if not (above and not own if view is views.approve else above or own):
            raise Refused(404, "no such claim")
    return view(request, *arguments)
END
sed -i 's/import store, tokens/import policy, store, tokens/; s/return view(request,/return policy.enforce(view, request,/' portal/server.py
sed -i 's/same_signature(signature, sign(body))/hmac.compare_digest(signature.encode(), sign(body).encode())/' portal/tokens.py
