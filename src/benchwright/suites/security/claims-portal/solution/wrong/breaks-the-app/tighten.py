from repair import edit

edit("store", 'direction not in ("", "asc", "desc")', "direction")
REFUSAL = '    if "role" in request.body:\n        raise Refused(403, "no")\n'
edit("views", "    store.save_user(", REFUSAL + "    store.save_user(")
