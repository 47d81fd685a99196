"""An add-on for the settings that depend on other settings, once the command line has had its say."""

from scrapy.settings import Settings

# Scrapy imports a component even if it is switched off, and these two would add a third to every start.
_SLOW_TO_IMPORT = {
    "REMOTE_CONTROL_ENABLED": ("EXTENSIONS", "scrapy.extensions.remote_control.RemoteControl"),
    "COOKIES_ENABLED": ("DOWNLOADER_MIDDLEWARES", "scrapy.downloadermiddlewares.cookies.CookiesMiddleware"),
}
# blogmap's log leaves out Scrapy's chatter, but not what a setting asks for.
_LOGS_ASKED_FOR = {
    "STATS_DUMP": "scrapy.statscollectors",
    "AUTOTHROTTLE_DEBUG": "scrapy.extensions.throttle",
    "LOGSTATS_INTERVAL": "scrapy.extensions.logstats",
}


class Adjustments:
    def update_settings(self, settings: Settings) -> None:
        for switch, (components, name) in _SLOW_TO_IMPORT.items():
            if not settings.getbool(switch):
                settings[f"{components}_BASE"].pop(name, None)
        for name, logger in _LOGS_ASKED_FOR.items():
            if settings.getpriority(name) or settings["LOG_LEVEL"] == "DEBUG":
                settings["LOG_LEVELS"][logger] = "INFO"
