# The thresholds of the documentary axes. An operator's evidence/policy.yaml replaces any of them.
schema: 1

# cve.history counts this far back from the as-of date, as the study does.
window_months: 24

# A fix released this near to disclosure is coordinated. An earlier one is silent-fix-first, and a
# later one uncoordinated.
coordinated_within_days: 7

# Days for which a pin may trail upstream. The study gives none; it calls a bump every one to three
# months current.
moderate_after_days: 90
frozen_after_days: 180

# Evidence known only through a day this long before today is called stale.
stale_after_days: 90
fail_when_stale: false
