// Each line holds names for one thing: a query for any of them also finds the others.
// Words before a ">" are not the book's. They lead to the nearest thing that it has.
export default `
recall, sensitivity, true-positive rate, TPR, hit rate, detection rate
specificity, true-negative rate, TNR
false-positive rate, FPR, false-alarm rate, fallout
precision, positive predictive value, PPV
negative predictive value, NPV
false positive, false alarm, type 1 error, FP
false negative, miss, type 2 error, type II error, FN
threshold, cut-off, cutoff, cut point, cutpoint, operating point
base rate, prevalence, class prior, event rate
class imbalance, imbalance, imbalanced, unbalanced, skewed classes, rare events, rare class, minority class
rebalancing, SMOTE, oversampling, undersampling, upsampling, downsampling, over-sampling, under-sampling, class weights
scale_pos_weight, ADASYN > class weights, rebalancing
log loss, logloss, cross-entropy, crossentropy, binary cross-entropy, BCE, logistic loss, negative log-likelihood, NLL
log-odds, logodds, logit
sigmoid, logistic function, logistic curve, S-shaped curve, expit, inverse logit
F1, F1 score, F-1, F-1 score, F-score, F-measure, fscore
AUC, AUROC, ROC AUC, area under the curve, area under the ROC curve, c-statistic, concordance
ROC, receiver operating characteristic
precision-recall curve, PR curve
average precision, AUPRC, PR AUC
reliability diagram, calibration plot, calibration curve, reliability curve
Platt scaling, isotonic > recalibration
MCC, Matthews correlation coefficient, Matthews correlation, phi coefficient
Youden's J, Youden index, informedness
F-beta, fbeta
F2, F2 score > F-beta
gains chart, gain chart, cumulative gains
lift chart, lift curve, decile analysis > lift, gains chart
Gini coefficient, Gini index, accuracy ratio
Gini impurity, Gini index
KS statistic, KS, Kolmogorov-Smirnov
softmax, multinomial
multiclass, multi-class > softmax, one-versus-rest
one-versus-rest, one-vs-all, OvR
penalty, regularisation, shrinkage
ridge, L2, weight decay
lasso, L1
lecture, syllabus, lesson plan, curriculum > course of four weeks, for teachers
risk ratio, relative risk
confusion matrix, contingency table, error matrix
likelihood, maximum likelihood, MLE
squared error, MSE, mean squared error
logistic regression, logistic model, logit model
least squares, OLS
cross-validation, crossvalidation, k-fold, CV
scikit-learn, sklearn
data set, dataset
leakage, data leakage, target leakage, leak
drift, distribution shift, dataset shift
covariate shift, data drift, feature drift
model decay, model degradation > drift
population stability index, PSI
refit, retrain
deploy, deployment
monitor > watch, drift
label delay, delayed labels, late labels, label lag
selective labels, reject inference
event log, transaction log, transaction data
snapshot date, index date, reference date
history window, observation window, lookback window, feature window
outcome window, performance window, prediction window, label window
RFM, recency frequency monetary
attrition > churn, lapse
missing value, missing data, blank
NaN > missing value, blank
imputation, impute, imputer, fillna
MCAR, MAR, MNAR > missing at random
one-hot encoding, one-hot, onehot, OneHotEncoder, dummy variable
target encoding, mean encoding, TargetEncoder
unseen category, unknown category, new category
standardise, feature scaling, StandardScaler
collinearity, collinear, multicollinearity, correlated features
VIF, variance inflation factor > collinearity
non-linear, nonlinear > spline, bend
pickle, joblib, serialise
decision tree, classification tree
bagging, bootstrap aggregating
gradient boosting, boosting, boosted trees, GBM, GBDT
XGBoost, XGB, LightGBM, LGBM, CatBoost > XGBoost, gradient boosting
nearest neighbours, k-nearest neighbours, KNN
support vector machine, SVM
neural network, neural net, deep learning
large language model, language model, LLM
hyperparameter, hyper-parameter
grid search, gridsearch, GridSearchCV
trade-off, tradeoff
winner's curse, winner's luck
feature selection, variable selection, selecting features
sample size, events per variable, EPV > how many positives, learning curve, power
XAI > explanation, Shapley value, permutation importance
feature importance, variable importance > permutation importance, impurity importance
impurity importance, Gini importance, mean decrease in impurity, MDI
Shapley value, SHAP value, Shapley, SHAP
partial dependence, PDP
reason codes, adverse action reasons
protected attribute, sensitive attribute, protected characteristic
demographic parity, statistical parity
equal opportunity, equality of opportunity
disparate impact, indirect discrimination, adverse impact
disparate treatment, direct discrimination
uplift, treatment effect, incrementality, CATE
randomised holdout, control group, randomised trial, A/B test, AB test, RCT
two-model, T-learner
feature, predictor, covariate, independent variable
target, dependent variable, response variable
coefficient, beta
intercept, bias term
step size, learning rate
heteroscedasticity, heteroskedasticity, non-constant variance
net benefit, decision curve
Bayes error, irreducible error
derivative, slope, gradient
correct, fix, repair, undo, adjust
convert, turn, transform
case, row, sample, observation, instance
outlier, extreme value
disease, illness, ill, sick, patient
capacity, budget, quota
draw, plot
choose, pick, select
best, optimal, optimum, cheapest
interpret > reading
probability, chance
greater, larger, bigger, above, exceed
less, smaller, below
linear regression > the line, straight line, linear probability model, least squares
infinity, infinite, diverge, converge, blow up, explode > separation, no finite fit
p-value, pvalue, statistical significance, statistically significant, hypothesis test
confidence interval, error bar, CI, uncertainty > interval, bootstrap, how sure
train test split, holdout, hold-out, validation set, test set > holding rows back, held-out, split
fairness, fair, unfair, discrimination
algorithmic bias > fairness, label bias
misleading, deceptive > trap
Excel, spreadsheet, CSV, xlsx > file
`;
