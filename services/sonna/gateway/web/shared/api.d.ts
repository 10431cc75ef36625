// The types of api.js. Routes, bodies and answers come from contracts/openapi.json.
//
//   /** @import { Api, Schemas } from "../shared/api.js" */

import type { components, paths } from "sonna-openapi";

export type Schemas = components["schemas"];

type Method = "get" | "post" | "put" | "delete";

type Matches<Path, Route> = Route extends `${infer Fixed}/${infer RouteRest}`
  ? Path extends `${infer Part}/${infer PathRest}`
    ? Matches<Part, Fixed> extends true
      ? Matches<PathRest, RouteRest>
      : false
    : false
  : Path extends `${string}/${string}`
    ? false
    : Route extends `{${string}}${infer Suffix}`
      ? Path extends `${string}${Suffix}`
        ? true
        : false
      : Path extends Route
        ? true
        : false;

type WithoutQuery<Path> = Path extends `${infer Bare}?${string}` ? Bare : Path;

type Operation<Path, M extends Method> = {
  [Route in keyof paths]: Matches<WithoutQuery<Path>, Route> extends true ? NonNullable<paths[Route][M]> : never;
}[keyof paths];

type Known<Path, M extends Method> = [Operation<Path, M>] extends [never] ? "a route of contracts/openapi.json" : Path;

type Json<Message> = Message extends { content: { "application/json": infer Value } } ? Value : never;

/** A body may leave out what has a default, which the generated types cannot tell from what is required. */
type Body<Op> = Op extends { requestBody?: infer Message } ? Partial<Json<Message>> : never;

type Content<Message> = Message extends { content: infer ByType }
  ? ByType extends { "application/json": infer Value }
    ? Value
    : string
  : string;

type Answer<Op> = Op extends { responses: infer ByStatus }
  ? Content<ByStatus[keyof ByStatus & (200 | 201 | 202 | 204)]>
  : never;

type Options = Omit<RequestInit, "headers"> & { headers?: Record<string, string> };

type Fetching<M extends Method> = <Path extends string>(
  path: Known<Path, M>,
  options?: Options,
) => Promise<Answer<Operation<Path, M>>>;

type Sending<M extends Method> = <Path extends string>(
  path: Known<Path, M>,
  body?: Body<Operation<Path, M>> | Blob,
  options?: Options,
) => Promise<Answer<Operation<Path, M>>>;

export interface Api {
  token: string | null;
  request(method: string, path: string, body?: unknown, options?: Options): Promise<Response>;
  get: Fetching<"get">;
  delete: Fetching<"delete">;
  post: Sending<"post">;
  put: Sending<"put">;
  url(path: string): string;
}

export class ApiError extends Error {
  constructor(status: number, problem?: { detail?: string; detail_ja?: string; choices?: string[]; code?: string }, waitS?: number);
  status: number;
  detail: string;
  choices: string[];
  code: string;
  usedUp: boolean;
  readonly passing: boolean;
}

export function client(token?: string | null): Api;
export function tokenInAddress(): string | null;
export function keepOperatorToken(token: string | null): void;
export function operatorToken(): string | null;
export function randomId(): string;
export function backOff(failures: number): Promise<void>;
export function persist<T>(
  attempt: () => Promise<T>,
  options?: { signal?: AbortSignal; onRetry?: (error: ApiError) => void },
): Promise<T>;
