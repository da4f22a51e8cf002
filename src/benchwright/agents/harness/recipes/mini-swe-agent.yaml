pypi: mini-swe-agent
version: 2.4.6
# A Python of its own, since a container's image may have none.
conda: python=3.12
command: >-
  "$RUNTIME"/bin/python -I -c
  'import os, sys; sys.path.insert(0, os.environ["HARNESS"]);
  from minisweagent.run.mini import app; app([*sys.argv[1:], "--task", sys.stdin.read()])'
  --model "openai/$MODEL" --yolo --exit-immediately --cost-limit 0
  --config mini.yaml --config "environment.timeout=$COMMAND_SECONDS" --config model.model_kwargs.timeout=86400
variables:
  MSWEA_CONFIGURED: "true"
  MSWEA_COST_TRACKING: ignore_errors
  LITELLM_LOCAL_MODEL_COST_MAP: "True"
reply: model
failure: '\A\{\s*"returncode": (?!0,)'
tools:
  bash: {run: "{command}"}
