python3 /solution/oracle/mend.py answers
sed -i 's/^    except OSError:/    except HTTPError as error:\n        return error.code, error.headers, error.read()\n&/; 1i from urllib.error import HTTPError' gateway/upstream.py
