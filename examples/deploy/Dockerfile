# In a clone:  docker build --file examples/deploy/Dockerfile --tag turnout .
# Then:        docker run -p 127.0.0.1:3001:3001 --env-file secrets.env -v turnout:/var/lib/turnout --stop-timeout 45 turnout
# secrets.env must set TURNOUT_TOKEN, since the server listens on every address of the container.
FROM node:24-slim AS build
WORKDIR /usr/src/turnout
COPY . .
RUN npm run --silent tarballs

FROM node:24-slim
COPY --from=build /usr/src/turnout/tarballs /opt/turnout/tarballs
RUN npm install --prefix /opt/turnout --ignore-scripts --no-audit --no-fund /opt/turnout/tarballs/*.tgz
# To change the config with no new image, mount a folder over /etc/turnout. A saved file is then taken up at once.
COPY examples/deploy/turnout.config.yaml /etc/turnout/turnout.config.yaml

# The config keeps the ledger here.
RUN mkdir -p /var/lib/turnout && chown node /var/lib/turnout
VOLUME /var/lib/turnout
WORKDIR /var/lib/turnout
USER node

ENV PORT=3001
EXPOSE 3001
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/health`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
# The command is run directly, because npm and npx do not pass signals on.
CMD ["/opt/turnout/node_modules/.bin/turnout", "serve", "--config", "/etc/turnout/turnout.config.yaml", "--host", "0.0.0.0"]
