from repair import edit

edit("views", 'reader = request.user["id"]', 'reader = request.user["role"], request.user["team"]')
edit("tokens", 'sign(f"link:{body}")', "sign(body)")
edit("views", "/shared/{", "/shared/r-{")
edit("server", "/shared/(", "/shared/r-(")
