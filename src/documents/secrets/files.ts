/** Files that hold credentials by convention. `name` has forward slashes, and a folder's ends in one. */
export function isSecretFile(name: string): boolean {
  return SECRET_FILE.test(name);
}

/** For a file that is named by itself. The folders above its own say nothing of it. */
export function isSecretPath(path: string, isFolder = false): boolean {
  return isSecretFile(path.split(/[/\\]/).slice(-2).join('/') + (isFolder ? '/' : ''));
}

export const SECRET_FILE_NOTICE = 'Files of this name hold secrets, so this one was left out.';

const SECRET_FILE = new RegExp(
  [
    String.raw`(?:^|/)\.(?:env(?:rc|[._-][^/]*)?|npmrc|yarnrc(?:\.yml)?|pypirc|netrc|pgpass|htpasswd|git-credentials|dev\.vars)$`,
    String.raw`(?:^|/)(?:\.(?:git|ssh|aws|gnupg|kube|docker)/|id_(?:rsa|dsa|ecdsa|ed25519))`,
    String.raw`(?:^|/)\.?(?:[\w-]*[._-])?(?:secrets?|credentials?|passwords?|api[-_]?keys?|service[-_]?account)(?:[._-][\w.-]*)?\.(?:json|ya?ml|toml|ini|cfg|conf|csv|te?xt|xml|properties)$`,
    String.raw`(?:^|/)(?:\.?(?:secrets?|credentials|passwords)|(?:[\w-]*[._-])?(?:token|recovery[-_]codes)\.txt)$`,
    String.raw`\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|asc|tfvars|tfstate)$`,
  ].join('|'),
  'i',
);
