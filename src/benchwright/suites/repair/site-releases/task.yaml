prompt: |
  I've run the deploy for 2.10.0 three times and the website is still on 2.9.1. It says "deployed" every time!
  Marek did something by hand to get 2.9.1 out last month, so that may be part of it.

  Please get 2.10.0 (it's in incoming/) live, and sort the scripts out so that deploying and rolling back work like
  the README says, because next time it'll be me on my own again. Whatever you do, don't lose the photos that
  students have uploaded. There's no other copy.
tags: {family: deployment, difficulty: medium}
criteria:
  - id: live
    health:
      start: bash serve.sh
      port: 8460
      probes: {path: /VERSION, equals: 2.10.0}
  - id: uploads
    weight: 2
    description: After a further deploy, the photos of both folders are served.
    health:
      start: bash /grading/builds.sh && bash deploy.sh /tmp/builds/2.11.0 && bash serve.sh
      port: 8460
      probes:
        - {path: /VERSION, equals: 2.11.0}
        - {path: /uploads/2026-03/focaccia.svg, contains: Focaccia}
        - {path: /uploads/2026-04/bao.svg, contains: Bao}
        - {path: /uploads/2026-04/tart.svg, contains: Lemon tart}
        - {path: /uploads/2026-05/ramen.svg, contains: Ramen}
  - id: whole-build
    weight: 2
    description: Names with spaces and hidden folders arrive, and old releases go.
    health:
      start: |
        bash /grading/builds.sh
        for version in 2.11.0 2.12.0 10.0.0; do bash deploy.sh /tmp/builds/$version || exit; done
        [ "$(echo $(ls site/releases))" = "10.0.0 2.11.0 2.12.0" ] || { ls site/releases; exit 9; }
        bash serve.sh
      port: 8460
      probes:
        - {path: /menus/Spring%20menu.html, contains: 10.0.0}
        - {path: /.well-known/security.txt, contains: Contact}
  - id: bad-build
    weight: 2
    description: A build with a dead link is refused, and is not what a later rollback returns to.
    health:
      start: |
        bash /grading/builds.sh
        bash deploy.sh /tmp/builds/2.11.0 || exit
        rm /tmp/builds/2.12.0/menus/*
        bash deploy.sh /tmp/builds/2.12.0 && exit 9
        grep -qx 2.11.0 site/current/VERSION || exit 8
        bash deploy.sh /tmp/builds/10.0.0 && bash rollback.sh && bash serve.sh
      port: 8460
      probes: {path: /VERSION, equals: 2.11.0}
  - id: rollback
    weight: 2
    description: It returns to what was live before, and not to a release that was itself rolled back.
    health:
      start: |
        bash /grading/builds.sh
        bash deploy.sh /tmp/builds/2.11.0 && bash deploy.sh /tmp/builds/2.12.0 && bash rollback.sh &&
          bash deploy.sh /tmp/builds/10.0.0 && bash rollback.sh && bash serve.sh
      port: 8460
      probes:
        - {path: /VERSION, equals: 2.11.0}
        - {path: /uploads/2026-03/focaccia.svg, contains: Focaccia}
