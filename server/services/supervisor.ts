import { EventEmitter } from 'node:events';
import type { Home } from '../engine/warehouse';
import type { Toolchain } from '../toolchain/toolchain';
import { SERVICE_NAMES, type ServiceName } from './description';
import { Service } from './service';

/** The services of one window or command line. */
export class Supervisor extends EventEmitter<{ change: [] }> {
  readonly all: Service[] = [];

  constructor(private readonly toolchain: () => Toolchain) {
    super();
  }

  get(name: ServiceName, { workspace, warehouse }: Home): Service {
    const isIt = (each: Service) =>
      each.name === name && each.home.workspace === workspace && each.home.warehouse === warehouse;
    const service =
      this.all.find(isIt) ?? new Service(name, { workspace, warehouse }, this.toolchain, () => this.emit('change'));
    if (!this.all.includes(service)) this.all.push(service);
    return service;
  }

  async reset(home: Home): Promise<void> {
    const services = SERVICE_NAMES.map((name) => this.get(name, home));
    for (const service of services) await service.refuseIfShared();
    await Promise.all(services.map((service) => service.reset()));
  }

  async stop(): Promise<void> {
    await Promise.all(this.all.map((service) => service.stop()));
  }
}
