"""Does the optional language model answer?"""

from bot.checkup import Finding
from bot.language_model import LanguageModel, ModelError


async def check_model(model: LanguageModel) -> Finding:
    try:
        await model.check()
    except ModelError as error:
        return Finding(str(error), "Check the FREEMOVE_MODEL_ settings and that it is running. Games do not need it.")
    return Finding("The language model answers.")
