import { ALL_READERS } from "@/lib/shell/readers";
import { always, type CommandFamily } from "./family";

/** What these write is judged path by path. */
const FILE_TOOLS = "apply_patch applypatch chmod cp dd ln mkdir mv rimraf rm rmdir shred tee touch truncate unlink yq";

export const SYSTEM: CommandFamily[] = [
  always("holdpoint", "holdpoint holdpoint.cjs"),
  { programs: "printenv", rows: [{ rule: "credentials", with: /TOKEN|SECRET|PASSWORD|_KEY/ }, { rule: "read" }] },
  { programs: "env", rows: [{ rule: "unseen_code", with: /^(-S|--split-string)/ }, { rule: "read" }] },
  {
    programs: "awk gawk",
    rows: [
      { rule: "unseen_code", with: /system *\(|\| *getline|\bprintf?\b[^;{}"]*[>|] *"/ },
      { rule: "edit", with: /^inplace$/ },
      { rule: "read" },
    ],
  },
  { programs: "fd rg", rows: [{ rule: "unseen_code", with: /^(--exec|--exec-batch|--pre)(=|$)/ }] },
  { programs: "fd", rows: [{ rule: "unseen_code", with: /^-[xX]$/ }] },
  { programs: "find", rows: [{ rule: "discard", with: /^-delete$/ }] },
  { programs: "openssl", rows: [{ rule: "read", on: "rand version dgst" }] },
  always("read", "cloc tokei uuidgen"),
  always("project", "ast-grep iconv xmllint"),
  always("read", `${ALL_READERS} ${FILE_TOOLS}`),
  always("scratch", "mktemp"),
  { programs: "tar", rows: [{ rule: "read", with: /^(-?t[a-zA-Z]*f|--list)$/ }] },
  always("edit", "patch tar zip unzip gzip gunzip xz split dos2unix"),
  always("project", "sqlite3 pg_isready"),
  always("unseen_code", "eval alias"),

  {
    programs: "curl wget",
    rows: [
      { rule: "send", with: /^(-[sSLfkvi]*[dFT]|--(data|form|json|upload-file|post-|body-))/ },
      { rule: "send", with: /^(-[sSLfkvi]*X|--request=|--method=)?(POST|PUT|PATCH|DELETE)$/i },
      { rule: "fetch" },
    ],
  },
  { programs: "rsync", rows: [{ rule: "send", with: /^[^/-][^/]*:/ }, { rule: "edit" }] },
  always("fetch", "dig host nslookup ping"),
  always("send", "ssh scp sftp ftp nc ncat socat telnet mail mailx sendmail mutt aws gcloud gsutil az"),
  always("publish", "vercel netlify wrangler fly flyctl heroku firebase goreleaser semantic-release gh-pages"),
  {
    programs: "terraform tofu pulumi kubectl helm",
    valued: "-n --namespace --context",
    rows: [
      { rule: "credentials", with: /^secrets?(\/|$)/ },
      { rule: "fetch", on: "get describe logs plan preview list status show diff" },
      { rule: "project", on: "init fmt validate lint template" },
      { rule: "publish" },
    ],
  },
  {
    programs: "docker podman docker-compose",
    valued: "-f --file -p --project-name --context --profile",
    rows: [
      { rule: "publish", on: "push image.push compose.push" },
      { rule: "publish", with: /^--push$/ },
      { rule: "credentials", on: "login logout" },
      {
        rule: "read",
        on: `ps images logs inspect info version config compose.ps compose.logs compose.config compose.ls
          image.ls image.inspect container.ls volume.ls volume.inspect network.ls network.inspect`,
      },
      { rule: "project", on: "build buildx.build compose.build" },
      { rule: "install", on: "pull compose.pull" },
      { rule: "daemon", on: "run up down start stop restart kill rm compose" },
    ],
  },
  {
    programs: "apt apt-get dnf yum apk pacman brew snap winget choco pipx gem conda mamba micromamba nvm corepack",
    rows: [
      { rule: "read", on: "list search show info activate deactivate use env.list" },
      { rule: "publish", on: "push" },
      { rule: "install" },
    ],
  },
  {
    programs: "systemctl launchctl pm2",
    rows: [{ rule: "read", on: "status list logs is-active" }, { rule: "daemon" }],
  },
  always(
    "daemon",
    "nohup setsid disown service crontab at tmux screen forever dockerd nginx redis-server start-process",
  ),
  { programs: "kill", rows: [{ rule: "kill_by_name", with: /^0$/ }, { rule: "signal" }] },
  always("kill_by_name", "pkill killall taskkill stop-process"),
  always("system", "sudo doas su chown chroot mount umount mkfs shutdown reboot useradd passwd iptables sysctl"),
  always("credentials", "ssh-add ssh-keygen gpg security pass op vault keyring"),
];
