import { namesIn } from "./options";

/**
 * The programs that the guard takes for reading, by what their operands are. Those under `looking` are also known to
 * leave nothing in doubt when their end was not seen. Some others can: `xargs` runs a program, and `xxd` may write.
 */
const READERS = {
  /** They only name files, or print text, so a credential's name among their words is harmless. */
  names: {
    looking: "[ cd du echo file find ls printf pwd stat test tree which",
    others: `: basename declare dirname exit export false holdpoint local popd pushd read readlink readonly realpath
      return set shift shopt trap true type unset get-childitem get-location test-path write-output`,
  },
  /** They read the content of each operand. */
  files: {
    looking: "cat cmp cut diff head less nl tail wc",
    others:
      "base64 bat zcat cksum column comm ffprobe fold hexdump md5sum more od paste rev sha1sum sha256sum shasum strings tac xxd get-content",
  },
  mixed: {
    looking: "date df egrep grep jq ps rg sed sort tr uname uniq whoami",
    others: `ag bc break clear command continue deactivate exec expr fd fgrep free getconf groups hash hostname id jobs
      locale lsof man netstat nproc pgrep seq sleep ss ulimit umask uptime wait whereis xargs yes select-string
      select-object`,
  },
};

const list = ({ looking, others }: { looking: string; others: string }): string => `${looking} ${others}`;

export const NAMERS = list(READERS.names);
export const FILE_READERS = list(READERS.files);
export const ALL_READERS = Object.values(READERS).map(list).join(" ");
export const LOOKERS: ReadonlySet<string> = new Set(Object.values(READERS).flatMap(({ looking }) => namesIn(looking)));
