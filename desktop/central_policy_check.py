"""All that is wrong with the central policy, the connections that it provides and the files that it names."""

import threading

from connectors import CountersignError, tr
from connectors.central_policy import Problem, managed
from desktop.assistant.dictionary.company import CompanyDictionary
from desktop.assistant.dictionary.skill_library import SkillLibrary
from desktop.connections.provided import provided_problems
from desktop.store.shares import PATIENCE_SECONDS, Shares
from role_templates.template import Templates


def central_problems(shares: Shares, skills: SkillLibrary) -> list[Problem]:
    shares.renew(even_if_fresh=True)
    templates = shares.copy_of("shared_report_templates")
    faults = {
        "model_file": _model_faults(),
        "shared_dictionary": CompanyDictionary(shares.copy_of("shared_dictionary")).faults(),
        "shared_skills": skills.shared_faults(),
        "shared_report_templates": Templates(templates).all()[1] if templates else [],
    }
    remedy = tr("Ask IT to check {path}, which “{key}” names in the central policy.")
    in_files = [
        Problem(key, fault, remedy.format(path=getattr(managed(), key), key=key))
        for key, found in faults.items()
        for fault in found
    ]
    return [*managed().problems, *provided_problems(), *shares.problems(), *in_files]


def _model_faults() -> list[str]:
    if (path := managed().model_file) is None:
        return []
    from desktop.models.runtime import check_model_file

    faults = [tr("The model file {path} could not be opened.").format(path=path)]

    def look() -> None:
        try:
            check_model_file(path)
            faults.clear()
        except CountersignError as error:
            faults[:] = [error.message]

    # On a dead share, opening it may never return.
    looking = threading.Thread(target=look, name="share", daemon=True)
    looking.start()
    looking.join(PATIENCE_SECONDS)
    return list(faults)
