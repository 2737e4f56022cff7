"""An agent that prints the median milliseconds of a request. It takes the model's address."""

import http.client
import json
import os
import statistics
import sys
import time
import urllib.parse

REQUESTS = 600
# About the size of a coding agent's first request.
BODY = {"model": "m", "stream": True, "messages": [{"role": "user", "content": "word " * 10_000}]}

address = urllib.parse.urlsplit(os.environ.get("OPENAI_BASE_URL", sys.argv[1]))
headers = {"Authorization": "Bearer " + os.environ.get("OPENAI_API_KEY", "")}
connection = http.client.HTTPConnection(address.netloc)
body = json.dumps(BODY).encode()
milliseconds = []
for _ in range(REQUESTS):
    start = time.perf_counter()
    connection.request("POST", address.path + "/chat/completions", body, headers)
    reply = connection.getresponse().read()
    milliseconds.append((time.perf_counter() - start) * 1000)
    assert b"[DONE]" in reply, reply
print(statistics.median(milliseconds))
