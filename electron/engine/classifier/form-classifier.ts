import fs from 'node:fs';
import type { FormField } from '../../../shared/discover.ts';
import type { LinearModel } from '../../../shared/model.ts';
import { score, type Weights } from '../ml/linear.ts';
import { fieldsOf, findForms } from '../page/forms.ts';
import type { Page } from '../page/parse.ts';
import { resourcePath } from '../paths.ts';
import { formFeatures } from './form-features.ts';
import { weightsOf } from './svm.ts';

export const FORM_MODEL_FILE: string = resourcePath('form-model.json');

export interface FormModel extends LinearModel {
  version: 1;
  /** Where the training forms and their labels come from. */
  source: string;
  /** The name of each weight's feature. */
  features: string[];
}

export interface ClassifiedForm {
  action: string;
  method: 'get' | 'post';
  fields: FormField[];
  searchable: boolean;
}

const model: FormModel = JSON.parse(fs.readFileSync(FORM_MODEL_FILE, 'utf8'));
const WEIGHTS: Weights = weightsOf(model.features, model);

/** The page's forms, each told apart as one that queries a collection, or one for signing in, writing, ordering and so on. */
export const classifyForms = (page: Page): ClassifiedForm[] =>
  findForms(page).map((form) => ({
    action: form.action,
    method: form.method,
    fields: fieldsOf(form),
    searchable: score(WEIGHTS, formFeatures(form)) > 0,
  }));
