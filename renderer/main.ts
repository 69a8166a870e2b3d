import './no-eval.ts';
import './styles/theme.css';
import './styles/controls.css';
import './styles/layout.css';
import { mount } from 'svelte';
import type { Bridge } from '../electron/contract/bridge.ts';
import Root from './shell/Root.svelte';
import { App } from './state/app.svelte.ts';

declare const chartmark: Bridge;

const app = new App(chartmark);
mount(Root, { target: document.body, props: { app } });
void app.start();
