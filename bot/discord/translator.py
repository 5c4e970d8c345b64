"""The descriptions in Discord's command picker, from the catalogues. Names stay English, as the screens quote them."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.discord.transport import limits
from bot.show.language import _, for_locale, speaking

DESCRIPTIONS = (Location.command_description, Location.group_description, Location.parameter_description)


class CatalogueTranslator(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        language = for_locale(locale)
        if language is None or context.location not in DESCRIPTIONS:
            return None
        with speaking(language):
            translated = _(string.message)
        return None if translated == string.message else limits.clip(translated, limits.COMMAND_DESCRIPTION)
