import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { maskSecrets } from '../../../base/secrets';
import { payload } from '../../support/fixtures';
import { decisionOn, gatedProject, prompt, runWitnessed } from '../../support/gates';
import { runRuntime } from '../../support/run';

const lines = (text: string) => text.trim().split(/\n\s*/);

/** `§` stands for the secret. */
const SECRETS = {
  'an assignment': lines(String.raw`
    API_KEY=§ run
    MYSQL_PWD=§ mysql
    DB_PASS=§ run
    PASS=§ run
    PGPASSWORD='§ §' psql
    SSHPASS=§ sshpass -e ssh host
    export ADMIN_PW="§\"§"
    SECRET_KEY_BASE=§ DB_PASS_PROD=§ GH_PAT=§ SENTRY_DSN=§ rails s
    PASSWORD='§'\''§' run
    $env:DB_PASS = "§"
    java -Djavax.net.ssl.keyStorePassword=§ -Ddb.pass=§ App
    sqlcmd "Server=db;Uid=me;Pwd=§;"
    curl 'https://host/a?sig=§&access_token=§'
    echo 'aws_secret_access_key = §' >> credentials
    npm config set //registry.example/:_authToken=§`),
  'a value of several words': lines(String.raw`
    docker run -e "DB_PASS=§ §" -e'API_KEY=§;§&§' image
    ssh host "docker run -e \"DB_PASS=§ §\" image"
    run "--password=§ \"§\" §"
    terraform apply -var='db_password=§ §'
    kubectl create secret generic n --from-literal "a=§ §" "--from-literal=b=§ §"
    curl -H "X-Api-Key: § §" -u "me:§ §" --proxy-user me:'§ §' host
    mysql "-p§ §"
    smbclient -U "me%§ §" //host/share
    DB_PASS=§"§ §"§ API_KEY="§"'§ §' run
    node -e 'spawn("run", ["--password", "§ §"])'
    echo "DB_PASS=§ §`),
  'a field': lines(String.raw`
    post '{"password": "§"}'
    post '{"password" :  "§", "clientSecret":"§"}'
    curl -d "{\"password\": \"§ §\"}" host
    ssh host "curl -d \"{\\\"api_key\\\":\\\"§\\\"}\""
    python -c "login({'pass': '§'})"
    node -e 'login({password:"§", token: "§"})'
    ruby -e 'login("password" => "§")'
    echo 'db_password: §' > a.yml
    echo '<password>§</password>'
    echo 'machine host login me password §' > .netrc
    psql -c "ALTER USER me WITH PASSWORD '§'"
    mysql -e "CREATE USER me IDENTIFIED BY '§'"`),
  'an option': lines(String.raw`
    run --password §
    run --password  §
    run --password${'\t'}§
    run --token="§ §"
    run -password § -Token §
    keytool -storepass § -keypass §
    openssl rsa -passin pass:§
    run --password -§
    plink -pw § host
    run --db-pass § --client-secret §
    signtool /password:§
    aws secretsmanager put-secret-value --secret-string §`),
  'a header or address': lines(String.raw`
    curl -H "Authorization: Bearer §"
    curl -H "Authorization:  ApiKey §"
    curl -H 'X-Api-Key: §' -H PRIVATE-TOKEN:\ § -H 'X-Auth-Token:§'
    curl -H 'Cookie: a=§; b=§;c=§' host
    curl -b 'a=§; b=§' --cookie "c=§; d=§" host
    git clone https://§§@host/a
    curl -H 'Token: §.a' --oauth2-bearer §
    curl -u  me:§ host
    psql postgres://me:§@§@db
    echo ghp_§aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa`),
  'a setting': lines(String.raw`
    aws configure set aws_secret_access_key §
    aws configure set profile.a.aws_session_token  § --profile a
    npm config set //registry.example/:_authToken §
    pnpm set "//registry.example/:_authToken" "§"
    yarn config set npmAuthToken §
    git config --global github.token §
    poetry config pypi-token.pypi §
    poetry config http-basic.own me §
    composer config -g github-oauth.github.com §
    redis-cli config set requirepass §
    setx API_KEY §
    set -gx OPENAI_API_KEY §
    netlify env:set STRIPE_SECRET §`),
  'a store of secrets': lines(String.raw`
    gh secret set N --body §
    gh secret set N -R a/b -b"§ §"
    gh secret set N <<< §
    az keyvault secret set --name n --value §
    aws ssm put-parameter --name n --type SecureString --value §
    kubectl create secret generic n --from-literal=a=§ --from-literal b=§
    vault kv put secret/n a=§ b=§
    fly secrets set A=§
    dotnet user-secrets set Db:Main §
    pulumi config set --secret db §
    echo -n § | wrangler secret put N
    printf '%s' "§" | docker login -u me --password-stdin
    ssh host 'echo § | sudo -S reboot'`),
  "a program's own option": lines(String.raw`
    mysql -e "select 1; select 2" -p§
    sshpass -p § ssh host
    podman login -u me -p § host
    az login -u me -p §
    mongosh -u me -p §
    redis-cli -a § ping
    sqlcmd -U sa -P §
    unzip -P § a.zip
    ldapsearch -D me -w §
    ssh-keygen -N '§ §' -f a
    htpasswd -bc file me §
    smbclient -U me%§ //host/share
    mysql -u root -p §
    cargo login §
    vault login §`),
};

const ORDINARY = lines(String.raw`
  git push -u origin main
  mkdir -p keys
  grep -r token src
  grep -rn "password=" src
  grep -rn password config/database.yml
  git commit --author=me -m "auth: fix the login and set token expiry"
  git add src/token.ts src/auth api_key README.md
  git config user.name me
  git config credential.helper store
  git log --grep secret --oneline
  gh auth login --with-token < file
  gh secret list
  gh pr create --title a --body "Text"
  npm config set registry https://registry.example
  npm run test:auth:unit
  npm add jsonwebtoken express
  aws configure set region eu-west-1
  pytest tests/test_auth.py::test_password -k pass
  jest --passWithNoTests src
  ansible-playbook --ask-become-pass site.yml
  docker login --password-stdin registry.example
  docker run -u 1000:1000 -p 80:80 api-key:latest
  sshpass -f file ssh -p 2222 host
  mysql -u root -p shop
  run --password-file a --token-type b --sort-key c --no-auth d --max-tokens 5
  PWD=/a BYPASS=1 KEY_PATH=a.pem max_tokens=5 run
  TOKEN=$(cat file) run --password "$DB_PASSWORD"
  curl -b cookies.txt http://localhost:3000/a@b
  Type '{ password: string; }' has an unexpected token: else`);

describe('masking', () => {
  for (const [kind, commands] of Object.entries(SECRETS)) {
    it(`hides the secret in ${kind}`, () => {
      const masked = commands.map((command) => maskSecrets(command.replaceAll('§', 'Zx81qqZx81'), {}));
      assert.deepEqual(
        masked.filter((command) => command.includes('Zx81')),
        [],
      );
    });
  }

  it('leaves ordinary commands alone', () => {
    assert.deepEqual(
      ORDINARY.map((command) => maskSecrets(command, {})),
      ORDINARY,
    );
  });

  it('hides the value, and nothing around it', () => {
    const forms = ['DB_PASS=§', 'run --password  §', 'gh secret set N --body §', 'npm set a:_authToken §'];
    const property = fc.property(
      fc.constantFrom(...forms),
      fc.stringMatching(/^Z[\w+/=.@!-]{5,40}$/),
      fc.constantFrom('', '"', "'"),
      (form, secret, quote) => {
        const around = (value: string) => `cd a && ${form.replace('§', value)} && ls -l`;
        assert.equal(maskSecrets(around(quote + secret + quote), {}), around('***'));
      },
    );
    fc.assert(property, { seed: 12 });
  });

  it('keeps what follows the quotes, and the rest of a command in quotes', () => {
    for (const form of [
      'docker run -e "DB_PASS=§" -e "MODE=a b" image',
      'sh -c "DB_PASS=§ run all" && echo "done"',
      'ssh -p 22 host "DB_PASS=§ run all"',
      `sh -c 'run DB_PASS=§' && echo 'done'`,
      'run(["--token", "--quiet", "--no-auth", "a"])',
    ])
      assert.equal(maskSecrets(form.replace('§', 'Zx81'), {}), form.replace('§', '***'));
  });

  it('covers every file of the state folder', async () => {
    const scratch = gatedProject({ guard: true, 'commit-gate': true, trace: { payloads: true } });
    await runWitnessed(scratch, './run-tests -password Zx81');
    await decisionOn(scratch, 'DB_PASS=Zx81 git reset --hard');
    await decisionOn(scratch, 'git push origin token=Zx81');
    const call = { tool_name: 'mcp__db__connect', tool_input: { login: { password: 'Zx81' } } };
    await runRuntime(scratch, payload(scratch, 'claude/PreToolUse.Bash', call));
    const stored = () =>
      readdirSync(scratch.path('.claude/state'), { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
        .join('\n');
    assert.match(stored(), /mcp__db__connect/);
    assert.doesNotMatch(stored(), /Zx81/);
    await prompt(scratch, 'override-gates: deploy with DB_PASS=Zx81');
    assert.doesNotMatch(stored(), /Zx81/);
  });
});
