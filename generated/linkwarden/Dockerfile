FROM node:24-alpine
COPY main.cjs LICENSES.txt /app/
USER 1000:1000
WORKDIR /home/node
# The folder exists before a volume is mounted on it, so that this user owns the undo history.
RUN mkdir -p /home/node/.local/state
# On this address, serve refuses to start without an API key.
ENV MCP_HOST=0.0.0.0
EXPOSE 3000
ENTRYPOINT ["node", "/app/main.cjs"]
CMD ["stdio"]
