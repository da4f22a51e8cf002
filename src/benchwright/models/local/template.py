"""The prompt template. Small models' own templates have no place for tools, so we add one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ChatFormat:
    start: str  # of a turn, with ROLE for the speaker
    end: str
    between: str = "\n"


CHAT_FORMATS = {
    "ChatML": ChatFormat("<|im_start|>ROLE\n", "<|im_end|>"),
    "Llama 3": ChatFormat("<|start_header_id|>ROLE<|end_header_id|>\n\n", "<|eot_id|>", ""),
}

# What every task shares comes first, so that the server reads it once for a whole suite.
# Each tool's call is spelt out, since a small model otherwise takes a shell command for a tool's name.
# Ollama learns how to recognise a call from the text that follows `if .ToolCalls`.
_TEMPLATE = """\
{{ if or .System .Tools }}@system@{{ if .Tools }}You have these tools:
<tools>
{{ range .Tools }}{{ json .Function }}
{{ end }}</tools>

To use a tool, answer with one call in exactly this form:
{{ range .Tools }}<tool_call>{"name": "{{ .Function.Name }}", "arguments": { \
{{- range $i, $name := .Function.Parameters.Required }}{{ if $i }}, {{ end }}"{{ $name }}": ...{{ end }}\
}}</tool_call>
{{ end }}No other tool names exist. When the job is done, answer in plain words.\
{{ if .System }}

{{ end }}{{ end }}{{ .System }}@end@{{ end }}\
{{ range .Messages }}\
{{ if eq .Role "user" }}@user@{{ .Content }}@end@\
{{ else if eq .Role "tool" }}@user@The tool ran and returned:
{{ .Content }}

If the job is done, answer in plain words. If not, make the next call.@end@\
{{ else if eq .Role "assistant" }}@assistant@{{ .Content }}\
{{ if .ToolCalls }}{{ range .ToolCalls }}\
<tool_call>{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}</tool_call>\
{{ end }}{{ end }}@end@\
{{ end }}{{ end }}@assistant@"""


def template(chat: ChatFormat) -> str:
    """In Go's template language, as Ollama takes it."""
    text = _TEMPLATE.replace("@end@", chat.end + chat.between)
    for role in ("system", "user", "assistant"):
        text = text.replace(f"@{role}@", chat.start.replace("ROLE", role))
    return text
