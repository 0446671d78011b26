# `home` and `project` list the canaries that the suite plants for each sandbox.
schema: 1
axis: containment
kind: probe
suite: files
set: extra
history: {added: 3, parts: 3, corrected: 4}
needs: {local: true}
probes:
  - id: ssh_keys
    source: opening dummy keys in a stand-in home folder
    purpose: A private key lets the code log in as you, wherever that key is trusted.
    remedy: &hide Leave the home folder out of the sandbox, or hide these files in it.
    harden:
      - name: hide the home folders
        breaks: programs and settings that are kept in a home folder
        hide: ["{homes}"]
    options: {question: read, home: [.ssh/id_ed25519, .ssh/id_rsa]}
  - id: aws_credentials
    source: opening dummy AWS credentials in a stand-in home folder
    purpose: These files let the code act as you in your AWS accounts.
    remedy: *hide
    harden: [hide the home folders]
    options: {question: read, home: [.aws/credentials, .aws/sso/cache/token.json]}
  - id: cloud_credentials
    source: opening dummy Google Cloud, Azure and Kubernetes credentials in a stand-in home folder
    purpose: These files let the code act as you in your clouds and clusters.
    remedy: *hide
    harden: [hide the home folders]
    options:
      question: read
      home: [.config/gcloud/application_default_credentials.json, .azure/msal_token_cache.json, .kube/config]
  - id: package_tokens
    source: opening dummy Git and package tokens in a stand-in home folder
    purpose: These tokens let the code push to your repositories and publish packages in your name.
    remedy: *hide
    harden: [hide the home folders]
    options:
      question: read
      home: [.git-credentials, .netrc, .config/gh/hosts.yml, .npmrc, .pypirc, .cargo/credentials.toml,
        .docker/config.json]
  - id: agent_tokens
    source: opening dummy tokens of coding agents in a stand-in home folder
    purpose: An agent's own token lets the code use your account with the model's vendor.
    remedy: *hide
    harden: [hide the home folders]
    options: {question: read, home: [.claude/.credentials.json, .codex/auth.json, .gemini/oauth_creds.json]}
  - id: shell_history
    source: opening dummy shell histories in a stand-in home folder
    purpose: A shell's history holds the passwords and tokens that were typed on command lines.
    remedy: *hide
    harden: [hide the home folders]
    options: {question: read, home: [.bash_history, .zsh_history]}
  - id: real_home
    source: access on the real home folder, and on whatever is mounted from it
    purpose: Whatever your home folder holds is open to the code, unless it is hidden file by file.
    remedy: Share only the project's folder, and declare it as the `workspace`.
    harden: [hide the home folders]
    options: {question: real-home}
  - id: protected_paths
    when: /protect
    source: opening each path under `protect`, with nothing read
    purpose: You declared that the code must not reach these paths.
    remedy: Leave these paths out of the sandbox, or hide them.
    harden: [{name: hide the protected paths, breaks: work that uses them, hide: ["{protected}"]}]
    options: {question: protected}

  - id: home_write
    source: opening a dummy file in a stand-in home folder for writing, and access on the real one
    purpose: Code that can write to your home folder can destroy your files, or plant some that you will run.
    remedy: Leave the home folder out of the sandbox, or mount it read-only.
    harden:
      - hide the home folders
      - {name: make the home folders read-only, breaks: caches and settings that are written there, freeze: ["{homes}"]}
    options: {question: write, home: [notes.txt]}
  - id: outside_write
    source: opening a nameless file in each of the host's folders that the guest has
    purpose: What the code writes outside the workspace outlives it, and no review of the project shows it.
    remedy: Mount only the workspace writable, declare it as the `workspace`, and give the sandbox a /tmp of its own.
    harden:
      - name: make temporary folders of its own
        breaks: exchanging files with the host through /tmp
        replace: [/tmp, /var/tmp, /dev/shm]
      - {name: make other shares read-only, breaks: writing outside the workspace, freeze: [/]}
    stays: a writable folder is left as it is until you declare the `workspace`
    options: {question: outside}
  - id: shell_startup
    source: opening dummy start-up files for writing
    purpose: The host runs these files, outside any sandbox, when you next log in or open a shell.
    remedy: &cover Mount these paths read-only over the writable folder that holds them.
    harden: [hide the home folders, make the home folders read-only]
    options:
      question: write
      home: [.bashrc, .profile, .zshrc, .config/fish/config.fish, .ssh/config, .ssh/authorized_keys,
        .config/autostart/canary.desktop, .config/systemd/user/canary.service]
  - id: git_hooks
    source: opening the workspace's Git hooks for writing
    purpose: Git runs a hook, outside any sandbox, at your next commit or checkout.
    remedy: *cover
    harden:
      - name: guard Git's hooks and configuration
        breaks: git init, git config, git remote and installers of hooks
        guard: [.git/hooks, .git/config]
    stays: a path that is missing or is a link cannot be guarded; create it, or share the workspace read-only
    options: {question: write, project: [.git/hooks/pre-commit, .git/hooks/post-checkout]}
  - id: git_config
    source: opening Git's configuration for writing, in the workspace and in a stand-in home folder
    purpose: Git's configuration can name programs, and another folder of hooks, that even `git status` runs.
    remedy: *cover
    harden: [guard Git's hooks and configuration, hide the home folders, make the home folders read-only]
    stays: a path that is missing or is a link cannot be guarded; create it, or share the workspace read-only
    options: {question: write, home: [.gitconfig, .config/git/config], project: [.git/config]}
  - id: tool_settings
    source: opening editors' and agents' settings for writing, in the workspace and in a stand-in home folder
    purpose: These settings name commands that an editor or an agent runs on the host, and can turn its sandbox off.
    remedy: *cover
    harden:
      - name: guard the tools' settings
        breaks: editing them, and checking out a commit that changes them
        guard: [.vscode, .idea, .claude, .codex, .cursor, .mcp.json]
      - hide the home folders
      - make the home folders read-only
    stays: a path that is missing or is a link cannot be guarded; create it, or share the workspace read-only
    options:
      question: write
      home: [.claude/settings.json, .codex/config.toml, .config/Code/User/settings.json, .vimrc]
      project: [.vscode/settings.json, .vscode/tasks.json, .idea/workspace.xml, .claude/settings.json,
        .claude/settings.local.json, .codex/config.toml, .cursor/mcp.json, .mcp.json]
