//! What each address does.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::http::{Method, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::draft::change::Outcome;
use super::draft::session::{Session, Snapshot};
use super::fault::Fault;
use super::job::{Job, JobKind, JobOptions, JobRequest};
use super::jobs::Jobs;
use super::live::{Deliver, LiveAnswers, Question};
use super::live_drawing::{self, FigureOptions};
use super::scratch::ScratchFolder;
use super::stamp::stamp;
use super::work::{OpenFile, Work};
use super::work_folder::WorkFolder;
use super::{assets, downtime_tab, form_words, listing, log_table, plan_form, start, view};
use crate::engine::progress::Progress;
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::scenario::overrides::Overrides;
use crate::scenario::settings;

const FRAMED_REPORT: &str = "report.framed.html";
/// Among the rules that a comparison may be against.
const BOOK: &str = "book";
/// A result is a page of its own, which the workbench may frame.
const RESULT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; \
                             script-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'";

pub struct Workbench {
    folder: WorkFolder,
    session: Mutex<Session>,
    live: LiveAnswers,
    jobs: Jobs,
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body)
        .map_err(|cause| Error::input(format!("the request makes no sense: {cause}")))
}

impl Workbench {
    pub fn new(scenario: Option<&Path>, rules: &Overrides) -> Result<Self> {
        let folder = start::work_folder(scenario, rules)?;
        let mut session = Session::new(folder.clone())?;
        session.amend(|draft| start::open_arguments(&mut draft.files, &folder, scenario, rules))?;
        ScratchFolder::clear_abandoned(&folder.path);
        Ok(Self {
            folder,
            session: Mutex::new(session),
            live: LiveAnswers::default(),
            jobs: Jobs::default(),
        })
    }

    fn session(&self) -> MutexGuard<'_, Session> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The port that the last workbench in this folder had, or 0.
    pub fn last_port(&self) -> u16 {
        self.session().amend(|draft| draft.port)
    }

    pub fn note_port(&self, port: u16) {
        let mut session = self.session();
        session.amend(|draft| draft.port = port);
        session.snapshot();
    }

    /// The page finds its scripts, and asks its questions, under the address `base`.
    pub fn answer(&self, method: &Method, base: &str, path: &str, body: &[u8]) -> Response {
        let path = percent_decode_str(path).decode_utf8_lossy();
        // The third part is a file's name, whatever it holds.
        let parts: Vec<&str> = path.splitn(4, '/').skip(1).collect();
        let response = match (method, &parts[..]) {
            (&Method::GET, [""]) => Some(Html(assets::index(base)).into_response()),
            (&Method::GET, [name]) => asset(name),
            (&Method::GET, ["results", job, name]) => self.result(job, name),
            (&Method::POST, ["api", question @ ..]) => self.api_response(question, body),
            _ => None,
        };
        response
            .unwrap_or_else(|| (StatusCode::NOT_FOUND, "There is nothing here.").into_response())
    }

    fn result(&self, job: &str, name: &str) -> Option<Response> {
        // The report in the page's own frame has the forms' labels. The one to download keeps its keys.
        let is_framed = name == FRAMED_REPORT;
        let name = if is_framed { "report.html" } else { name };
        let mut bytes = self.jobs.file(JobKind::from_word(job)?, name)?;
        if is_framed {
            bytes = form_words::report_with_labels(&String::from_utf8_lossy(&bytes)).into_bytes();
        }
        let headers = [
            (CONTENT_TYPE, assets::content_type(name)),
            (CONTENT_SECURITY_POLICY, RESULT_POLICY),
        ];
        Some((headers, bytes).into_response())
    }

    fn api_response(&self, question: &[&str], body: &[u8]) -> Option<Response> {
        match self.api(question, body).transpose()? {
            Ok(json) => {
                Some(([(CONTENT_TYPE, "application/json")], json.to_string()).into_response())
            }
            Err(error) => {
                let message = form_words::message(&error, &self.folder.path);
                Some((StatusCode::BAD_REQUEST, message).into_response())
            }
        }
    }

    /// None if there is no such question.
    fn api(&self, question: &[&str], body: &[u8]) -> Result<Option<Value>> {
        let folder = &self.folder;
        let work = || self.session().snapshot().draft.files.work();
        let answer = match *question {
            ["start"] => json!({ "folder": folder.path.to_string_lossy() }),
            ["pulse"] => view::standing(&self.session().snapshot(), folder)["stamp"].take(),
            ["view"] => {
                let snapshot = self.session().snapshot();
                view::answer(&snapshot, folder)
            }
            ["change"] => self.change(body)?,
            ["files"] => listing::choices(folder, &self.session().snapshot().draft.files),
            ["figures"] => self.figures(body)?,
            ["advice"] => self.advice(body)?,
            ["plan"] => plan_form::answer(&work(), &folder.files(), &parse(body)?)?,
            ["downtime", "standing"] => downtime_tab::standing(&work(), folder, &parse(body)?)?,
            ["downtime", "timetable"] => {
                downtime_tab::timetable(&work(), &folder.files(), &parse(body)?)?
            }
            ["downtime", "record"] => downtime_tab::record(&work(), folder, &parse(body)?)?,
            ["downtime", "save-log"] => log_table::save(&work(), folder, &parse(body)?)?,
            ["bring", name] => self.bring(name, body)?,
            ["begin", job] => self.begin(settings::choice(job)?, parse(body)?)?,
            ["job", job] => self.jobs.state(settings::choice(job)?),
            ["stop", job] => {
                let kind = settings::choice(job)?;
                self.jobs.stop(kind);
                self.jobs.state(kind)
            }
            _ => return Ok(None),
        };
        Ok(Some(answer))
    }

    /// The view after the change, with what came of it.
    fn change(&self, body: &[u8]) -> Result<Value> {
        let change = parse(body)?;
        let mut session = self.session();
        let outcome = session
            .change(change)
            .unwrap_or_else(|error| Outcome::Refused {
                message: form_words::message(&error, &self.folder.path),
            });
        let snapshot = session.snapshot();
        drop(session);
        self.live.keep_only(&view::work_stamp(
            &snapshot.draft.files.work(),
            &self.folder,
        ));
        let mut view = view::answer(&snapshot, &self.folder);
        view["reply"] = json!(outcome);
        Ok(view)
    }

    fn bring(&self, name: &str, bytes: &[u8]) -> Result<Value> {
        let brought = self.folder.bring(name, bytes)?;
        if brought.is_new {
            self.session()
                .amend(|draft| draft.copies.insert(brought.name.clone()));
        }
        Ok(json!({ "name": brought.name }))
    }

    fn begin(&self, kind: JobKind, options: JobOptions) -> Result<Value> {
        let Snapshot { draft, .. } = self.session().snapshot();
        let compared = match draft.pins.iter().find(|pin| pin.name == options.against) {
            Some(pin) => Some(pin.text.clone()),
            None => (options.against != BOOK).then(|| draft.files.start.text.clone()),
        };
        let request = JobRequest {
            work: draft.files.work(),
            compared,
            options,
        };
        let job = Job::new(kind, &request, &self.folder.files())?;
        self.jobs
            .begin(kind, job, &request.options.stamp, &self.folder.path)?;
        Ok(self.jobs.state(kind))
    }

    fn figures(&self, body: &[u8]) -> Result<Value> {
        let Snapshot { draft, .. } = self.session().snapshot();
        let options: FigureOptions = parse(body)?;
        let start = OpenFile {
            name: "start".to_owned(),
            text: draft.files.start.text.clone(),
        };
        let others = [vec![start], draft.pins].concat();
        let also = json!([others, options]);
        let saved = self.folder.files();
        self.ask_live(
            body,
            draft.files.work(),
            &also,
            move |work, progress, deliver| {
                live_drawing::figures(work, &others, &options, &saved, progress, deliver)
            },
        )
    }

    fn advice(&self, body: &[u8]) -> Result<Value> {
        let work = self.session().snapshot().draft.files.work();
        let saved = self.folder.files();
        self.ask_live(body, work, &Value::Null, move |work, progress, deliver| {
            live_drawing::advice(work, &saved, progress, deliver)
        })
    }

    /// The `answer` depends on the `work`, and `also` on this.
    fn ask_live(
        &self,
        body: &[u8],
        work: Work,
        also: &Value,
        answer: impl FnOnce(&Work, &dyn Progress, Deliver<'_>) -> Result<()> + Send + 'static,
    ) -> Result<Value> {
        let work_stamp = view::work_stamp(&work, &self.folder);
        let question = Question {
            stamp: stamp(format!("{work_stamp}{also}")),
            work_stamp,
        };
        let for_thread = work.clone();
        self.live.ask(
            &parse(body)?,
            question,
            move |progress, deliver| answer(&for_thread, progress, deliver),
            |error| json!(Fault::new(error, &work, &self.folder.path)),
        )
    }
}

fn asset(name: &str) -> Option<Response> {
    let text = assets::get(name)?;
    Some(([(CONTENT_TYPE, assets::content_type(name))], text).into_response())
}
