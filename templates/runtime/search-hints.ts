/** What a tool's listing does not say. */
export interface ToolHints {
  path?: string | undefined;
  effect?: 'read' | 'create' | 'update' | 'delete' | undefined;
  tags?: string[] | undefined;
  keywords?: string[] | undefined;
}

/** A server's `search.json`, which loads with the first search. */
export interface SearchHints {
  tools: Record<string, ToolHints>;
  /** By the API's own word. */
  synonyms: Record<string, string[]>;
}
