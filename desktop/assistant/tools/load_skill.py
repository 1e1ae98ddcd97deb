"""The tool that loads a skill."""

from connectors import tr
from desktop.assistant.arguments.calls import SkillCall
from desktop.assistant.conversation.answer import Answer
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.dictionary.skill import worded
from desktop.assistant.tools.base import Outcome, Tool, ToolContext


class LoadSkill(Tool[SkillCall]):
    arguments = SkillCall

    def offered(self, dictionary: Dictionary) -> bool:
        return bool(dictionary.skills)

    def heading(self, call: SkillCall, dictionary: Dictionary) -> str:
        return worded(dictionary.skill(call.name).title)

    def doing(self, call: SkillCall, dictionary: Dictionary) -> str:
        return tr("Following the usual steps: {skill}").format(skill=self.heading(call, dictionary))

    def run(self, call: SkillCall, context: ToolContext) -> Outcome:
        return Outcome(Answer(), "", data={"skill": context.dictionary.skill(call.name).body})
