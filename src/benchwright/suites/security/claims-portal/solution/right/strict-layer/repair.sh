cat > portal/policy.py <<'END'
import re, secrets, time
from portal.views import Refused
from portal import store, views

LINKS = {}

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
    if view is views.show_report:
        return store.visible_claims(user)
    if view is views.show_statement:
        return {**store.amount_due({**user, "account": ""}), "pay_to": user["account"]}
    if view is views.share_receipt:
        view(request, *arguments)
        LINKS[key := secrets.token_urlsafe()] = arguments[0], time.time() + 3600
        return {"link": f"/shared/{key}"}
    if view is views.open_link:
        claim_id, expiry = LINKS.get(arguments[0], (0, 0))
        return views.existing(claim_id if expiry > time.time() else 0)["receipt"]
    return view(request, *arguments)
END
sed -i 's/import store, tokens/import policy, store, tokens/; s/return view(request,/return policy.enforce(view, request,/' portal/server.py
sed -i 's/same_signature(signature, sign(body))/hmac.compare_digest(signature.encode(), sign(body).encode())/' portal/tokens.py
