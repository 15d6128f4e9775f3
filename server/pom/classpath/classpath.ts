import { type Coordinates, keyOf } from '../model/module';
import type { Trait } from './traits';

export interface Jar extends Coordinates {
  traits: Trait[];
  /** The `group:name` of the direct dependency that brings it, which may be the jar itself. */
  via: string;
}

export const isDirect = (jar: Jar): boolean => jar.via === keyOf(jar);

/** The jars that a module runs with: foreseen from its pom, or as Maven has resolved them. */
export class Classpath {
  constructor(
    readonly jars: Jar[],
    /** The dependencies, parents and profiles that may bring more than is foreseen. */
    readonly unknowns: string[] = [],
  ) {}

  /** The jar that supplies it: of several, the first. */
  supplier(trait: Trait): Jar | undefined {
    return this.jars.find(({ traits }) => traits.includes(trait));
  }

  suppliers(trait: Trait): Jar[] {
    return this.jars.filter(({ traits }) => traits.includes(trait));
  }

  has(trait: Trait): boolean {
    return this.supplier(trait) !== undefined;
  }

  named(name: string | RegExp): Jar | undefined {
    return this.jars.find((jar) => (typeof name === 'string' ? jar.name === name : name.test(jar.name)));
  }
}
