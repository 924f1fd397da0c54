// The page's own types. Those of the server's replies are in types.d.ts.

type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>;
type Params = Record<string, string | number | boolean | string[] | null | undefined>;
/** Builds a screen. `left` is aborted when the user goes elsewhere. */
type Page = (about: About, address: URLSearchParams, left: AbortSignal) => Promise<Child>;

/** A diagnostic from the server, or one that the page makes itself. */
type Finding = Pick<Diagnostic, "severity" | "message"> & Partial<Diagnostic>;
/** The ruling on a log that could be read. */
type Judged = Exclude<Ruling, Unreadable>;
