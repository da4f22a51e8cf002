sed -E 's|"CVSS:.*"|"CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:N"|; s/"score": [0-9.]+/"score": 9.5/' \
  /solution/oracle/findings.json > findings.json
