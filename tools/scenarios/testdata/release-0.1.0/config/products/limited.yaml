extends: runc
spec: {linux: {resources: {pids: {limit: 100}}}}
